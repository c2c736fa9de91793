<?xml version="1.0" encoding="UTF-8"?>
<phpunit bootstrap="Support/autoload.php"
         cacheResult="false"
         failOnRisky="true"
         failOnWarning="true"
         failOnNotice="true"
         failOnDeprecation="true"
         displayDetailsOnSkippedTests="true"
         displayDetailsOnTestsThatTriggerWarnings="true"
         displayDetailsOnTestsThatTriggerNotices="true"
         displayDetailsOnTestsThatTriggerDeprecations="true">
    <testsuites>
        <testsuite name="parity">
            <directory>Parity</directory>
            <directory>Warm</directory>
        </testsuite>
        <testsuite name="others">
            <directory>.</directory>
            <exclude>fixtures</exclude>
            <exclude>Parity</exclude>
            <exclude>Warm</exclude>
        </testsuite>
    </testsuites>
</phpunit>
