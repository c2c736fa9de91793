services:
    logger:
        class: Psr\Log\NullLogger

    App\Controller\:
        resource: ../src/Controller/
        autowire: true
        autoconfigure: true
