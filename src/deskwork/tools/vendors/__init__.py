"""Actions as vendors' models and OSWorld's agents write them, translated into calls of the screen tools."""
