when@test:
    framework:
        test: true
