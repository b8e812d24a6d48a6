//! Chapter 2's tests. Wherever HotSpot can be asked the same question, it is.

mod constraints;
mod dispatch;
mod figures;
mod finding;
mod layout;
mod library;
mod loading;
mod mutation;
mod steps;
mod support;
mod verifier;
