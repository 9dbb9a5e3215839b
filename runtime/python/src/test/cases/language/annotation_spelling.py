from __future__ import annotations

a: Annotated[int,Field(gt=0x10,title="it's",scale=1e3,**more)]
b: Literal["é\n",b"x",-1,1_000,2j,u"old",...]
c: (A|B)|(C|D)
d: tuple[()]|tuple[int,]|tuple[*Ts]|X[1:2,::3]
e: Annotated[int,lambda x,/,y=1,*z,k,**w:(x>0)and(not y),lambda:0,lambda*a:1]
f: {"a":[1,(2,3)],**rest}if(x or y)else{1,2}
g: (-a)**-b**c*(d+e)//f%(g@h)<<1
h: f(x for x,y in z if x if y)+[x for x in y]+{k:v for k in(a if b else c)}+{s for s in t}
i: f"{a!r:>{width}} {{b}} {c+1}"
j: (1).real . imag
k: a<(b<c)is not d not in e
for name, text in __annotations__.items():
    print(name, text)
