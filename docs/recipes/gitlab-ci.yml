# Four shards and one report on GitLab. Copy to .gitlab-ci.yml. The image is one built from Tandem's Dockerfile, with
# Composer added.
stages: [test, report]

default:
  image: $CI_REGISTRY_IMAGE/php-with-tandem
  before_script:
    - composer install

shard:
  stage: test
  parallel: 4
  script:
    - >-
      tandem --parallel-shard="$CI_NODE_INDEX/$CI_NODE_TOTAL"
      --parallel-timings=tandem-timings.json --parallel-record="shard-$CI_NODE_INDEX.recording"
  artifacts:
    when: always
    expire_in: 1 day
    paths:
      - shard-*.recording

report:
  stage: report
  when: always
  script:
    - tandem merge shard-*.recording -- --log-junit=junit.xml --parallel-timings=tandem-timings.json
  artifacts:
    when: always
    paths:
      - tandem-timings.json
    reports:
      junit: junit.xml
