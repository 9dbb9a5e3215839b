class A:
    __count = 1
    def __init__(self): self.__x = 2
    def __hidden(self, __p=3): return self.__x + A.__count + __p
    def get(self): return self.__hidden()
print(A().get(), vars(A()), hasattr(A(), "__x"))
