# The official PHP image with Tandem enabled and `tandem` on PATH.
#
#   docker build --build-arg PHP_VERSION=8.5 --tag tandem .
#   docker run --rm --volume "$PWD:/app" --workdir /app tandem vendor/bin/phpunit --parallel
ARG PHP_VERSION=8.5
FROM php:${PHP_VERSION}-cli

COPY config.m4 Makefile.frag /usr/src/tandem/
COPY scripts/generate-sources /usr/src/tandem/scripts/
COPY ext /usr/src/tandem/ext
COPY supervisor /usr/src/tandem/supervisor

RUN apt-get update \
    && apt-get install --yes --no-install-recommends libpugixml-dev libuv1-dev nlohmann-json3-dev \
    && docker-php-ext-install -j2 /usr/src/tandem \
    && ln -s "$(php-config --extension-dir)/tandem" /usr/local/bin/tandem \
    && rm -rf /var/lib/apt/lists/*
