<?php

declare(strict_types=1);

namespace Tandem\Tests\Support;

use SimpleXMLElement;

/** A JUnit log. Reading one proves that it is well-formed. */
final class Junit
{
    /** @var list<string> Each test as "Class::name", in order. */
    public readonly array $tests;
    /** @var list<string> */
    public readonly array $passed;
    /** @var array<string, string> The text of each error, by test. */
    public readonly array $errors;
    /** @var array<string, string> */
    public readonly array $failures;

    public function __construct(string $xml)
    {
        $tests = $passed = $errors = $failures = [];
        foreach ((new SimpleXMLElement($xml))->xpath('//testcase') ?: [] as $case) {
            $tests[] = $name = "{$case['class']}::{$case['name']}";
            if (!$case->xpath('error|failure|skipped')) {
                $passed[] = $name;
            }
            foreach ($case->error as $error) {
                $errors[$name] = ($errors[$name] ?? '') . $error;
            }
            foreach ($case->failure as $failure) {
                $failures[$name] = ($failures[$name] ?? '') . $failure;
            }
        }
        [$this->tests, $this->passed, $this->errors, $this->failures] = [$tests, $passed, $errors, $failures];
    }
}
