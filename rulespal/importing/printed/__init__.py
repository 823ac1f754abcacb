"""Printed pages, from a PDF or a photo: lines of type, put in order and made into pieces."""
