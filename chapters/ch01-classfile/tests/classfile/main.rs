//! Chapter 1's tests.

mod assembler;
