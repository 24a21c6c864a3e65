from witsend.cli import main

main()
