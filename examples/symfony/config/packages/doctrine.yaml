parameters:
    env(PGHOST): 127.0.0.1
    env(PGPORT): '5432'

doctrine:
    dbal:
        driver: pdo_pgsql
        host: '%env(PGHOST)%'
        port: '%env(int:PGPORT)%'
        user: '%env(default::PGUSER)%'
        password: '%env(default::PGPASSWORD)%'
        dbname: tandem_example
        server_version: '15'
    orm:
        controller_resolver:
            auto_mapping: false
        mappings:
            App:
                type: attribute
                dir: '%kernel.project_dir%/src/Entity'
                prefix: App\Entity

when@test:
    doctrine:
        dbal:
            dbname_suffix: '_test%env(default::TEST_TOKEN)%'
