"""The panel's pictures: a part of the map, lettered to be read 350 pixels wide."""
