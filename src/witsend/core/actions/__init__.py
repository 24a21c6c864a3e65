"""The small language of rule files and table rows: its actions and expressions, and the step that performs them."""
