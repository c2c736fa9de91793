<?xml version="1.0" encoding="UTF-8"?>
<ruleset name="Tandem">
    <rule ref="PSR12"/>
</ruleset>
