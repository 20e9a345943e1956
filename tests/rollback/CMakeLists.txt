gambol_add_tests(rollback)
