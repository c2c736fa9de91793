controllers:
    resource: ../src/Controller/ProductController.php
    type: attribute
