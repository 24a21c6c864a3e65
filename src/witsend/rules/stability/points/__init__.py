"""How SP and LSP are lost and regained, whichever event does it."""
