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
        <testsuite name="end-to-end">
            <directory>.</directory>
            <exclude>fixtures</exclude>
        </testsuite>
    </testsuites>
</phpunit>
