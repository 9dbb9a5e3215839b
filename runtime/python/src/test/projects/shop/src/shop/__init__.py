from .cart import Cart, total
