"""Laying the campaign out as Discord messages."""
