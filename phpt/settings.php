<?php
var_dump((bool) preg_match('/^\d+\.\d+\.\d+$/', phpversion('tandem')));
print_r(ini_get_all('tandem', false));
?>
