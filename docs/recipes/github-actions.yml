# Four shards and one report on GitHub Actions. Copy to .github/workflows/, and replace OWNER/REPOSITORY with the
# place of Tandem's source.
name: Tests

on: [push, pull_request]

permissions:
  contents: read

env:
  EXTENSIONS: tandem-OWNER/REPOSITORY@main
  TANDEM_LIBS: libpugixml-dev libuv1-dev nlohmann-json3-dev
  # Without this, setup-php goes on after an extension has failed to build.
  fail-fast: true

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1/4, 2/4, 3/4, 4/4]
    steps:
      - uses: actions/checkout@v4
      - uses: shivammathur/setup-php@v2
        with:
          php-version: '8.5'
          extensions: ${{ env.EXTENSIONS }}
          coverage: none
      - run: composer install
      - name: Run one shard
        env:
          SHARD: ${{ matrix.shard }}
        run: >-
          vendor/bin/phpunit --parallel --parallel-shard="$SHARD"
          --parallel-timings=tandem-timings.json --parallel-record="shard-${SHARD%/*}.recording"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: recording-${{ strategy.job-index }}
          path: shard-*.recording
          overwrite: true

  report:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: shivammathur/setup-php@v2
        with:
          php-version: '8.5'
          extensions: ${{ env.EXTENSIONS }}
          coverage: none
      - run: composer install
      - uses: actions/download-artifact@v4
        with:
          pattern: recording-*
          merge-multiple: true
      - name: Merge the shards
        run: >-
          "$(php-config --extension-dir)/tandem" merge shard-*.recording --
          --log-junit=junit.xml --parallel-timings=tandem-timings.json
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: |
            junit.xml
            tandem-timings.json
          overwrite: true
