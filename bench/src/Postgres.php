<?php

declare(strict_types=1);

namespace Tandem\Bench;

/** A private PostgreSQL server on loopback, with the examples' database, that lasts as long as this object. */
final class Postgres
{
    /** The script ends when its stdin closes, so the server also stops if this process is killed. */
    private const SCRIPT = 'createdb tandem_example && echo "$PGUSER $PGPASSWORD" >&3 && read -r _';

    /** @var array<string, string> libpq's variables */
    public readonly array $environment;

    /** @var resource */
    private $process;

    /** @var array<resource> */
    private readonly array $pipes;

    public function __construct()
    {
        $port = self::freePort();
        $process = proc_open(
            ['pg_virtualenv', '-t', 'sh', '-c', self::SCRIPT],
            [0 => ['pipe', 'r'], 1 => ['file', '/dev/null', 'w'], 3 => ['pipe', 'w']],
            $pipes,
            env_vars: ['PGPORT' => $port, 'PATH' => (string) getenv('PATH'), 'LANG' => 'C.UTF-8'],
        );
        $line = $process === false ? false : fgets($pipes[3]);
        if ($process === false || $line === false) {
            throw new \RuntimeException('pg_virtualenv did not start PostgreSQL. Install the package postgresql.');
        }
        [$this->process, $this->pipes] = [$process, $pipes];
        [$user, $password] = explode(' ', trim($line));
        $this->environment = [
            'PGHOST' => '127.0.0.1',
            'PGPORT' => $port,
            'PGUSER' => $user,
            'PGPASSWORD' => $password,
            // Laravel connects for each test, and would spend much of its time in TLS handshakes.
            'PGSSLMODE' => 'disable',
        ];
    }

    public function __destruct()
    {
        array_map('fclose', $this->pipes);
        proc_close($this->process);
    }

    public function connect(string $database): \PDO
    {
        ['PGHOST' => $host, 'PGPORT' => $port, 'PGUSER' => $user, 'PGPASSWORD' => $password] = $this->environment;

        return new \PDO("pgsql:host=$host;port=$port;dbname=$database", $user, $password);
    }

    private static function freePort(): string
    {
        $socket = stream_socket_server('tcp://127.0.0.1:0') ?: throw new \RuntimeException('No port is free.');

        return explode(':', (string) stream_socket_get_name($socket, false))[1];
    }
}
