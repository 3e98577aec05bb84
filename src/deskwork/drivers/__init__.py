"""What a project's reference works with: the browser and LibreOffice, in a number of steps that never varies."""
