class Meta(type):
    @classmethod
    def __prepare__(mcs, name, bases, **options): return {"given": options}
    def __new__(mcs, name, bases, namespace, **options):
        print([key for key in namespace if not key.startswith("__")])
        return super().__new__(mcs, name, bases, namespace)
    def __call__(cls, *args):
        if "only" not in vars(cls):
            cls.only = super().__call__(*args)
        return cls.only
    def __len__(cls): return 3
    def __instancecheck__(cls, v): return v == 1
class A(metaclass=Meta, flag=1):
    x = 1
print(A() is A(), A.given, len(A), type(A), isinstance(1, A))
