"""The bundled referees, each found through its entry point as a plug-in is."""
