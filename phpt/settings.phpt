--TEST--
The extension has a version and three settings
--FILE--
<?php
var_dump((bool) preg_match('/^\d+\.\d+\.\d+$/', phpversion('tandem')));
print_r(ini_get_all('tandem', false));
?>
--EXPECT--
bool(true)
Array
(
    [tandem.enable] => 1
    [tandem.launcher] => 
    [tandem.shortcuts] => 1
)
