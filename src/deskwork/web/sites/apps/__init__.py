"""Applications with state, for projects: mail, a calendar, a shop, a portal, a library of pages and a start page."""
