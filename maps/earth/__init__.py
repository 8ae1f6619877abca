"""The bundled maps of the Earth, and the script that draws them.

Made with Natural Earth (naturalearthdata.com), whose data is in the public domain.
"""
