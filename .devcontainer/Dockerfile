# The VM is for x86-64, so on other processors this image is emulated.
FROM --platform=linux/amd64 rust:1.100.1-bookworm

RUN apt-get update \
    && apt-get install -y --no-install-recommends openjdk-17-jdk-headless procps shellcheck \
    && rm -rf /var/lib/apt/lists/* \
    && rustup component add clippy rustfmt rust-src \
    && useradd --create-home --shell /bin/bash reader

ENV LANG=C.UTF-8
