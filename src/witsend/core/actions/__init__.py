"""The small language of rule files and table rows: actions and expressions, read from YAML and written back.

`witsend.core.rows.performing` runs them.
"""
