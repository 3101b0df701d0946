"""The panels of the main window, as a GM sees and works them."""
