from .inner import helper
print("package", __name__)
