"""What the pages are built on: routes, requests, forms, templates and live updates."""
