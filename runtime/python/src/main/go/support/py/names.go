package py

var interned = make(map[string]*Str, 1024)

// Intern gives the one Str for a name. Shapes and lookup caches compare names by address.
func Intern(name string) *Str {
	s := interned[name]
	if s == nil {
		s = &Str{S: name, Extra: extraBytes(name)}
		interned[name] = s
	}
	return s
}

var (
	sAbs          = Intern("__abs__")
	sAbstract     = Intern("__abstractmethods__")
	sAenter       = Intern("__aenter__")
	sAexit        = Intern("__aexit__")
	sAiter        = Intern("__aiter__")
	sAnext        = Intern("__anext__")
	sAwait        = Intern("__await__")
	sBool         = Intern("__bool__")
	sCall         = Intern("__call__")
	sContains     = Intern("__contains__")
	sDelattr      = Intern("__delattr__")
	sDelete       = Intern("__delete__")
	sDelitem      = Intern("__delitem__")
	sEnter        = Intern("__enter__")
	sExit         = Intern("__exit__")
	sFloat        = Intern("__float__")
	sFormat       = Intern("__format__")
	sGet          = Intern("__get__")
	sGetattr      = Intern("__getattr__")
	sGetattribute = Intern("__getattribute__")
	sGetitem      = Intern("__getitem__")
	sHash         = Intern("__hash__")
	sIndex        = Intern("__index__")
	sInit         = Intern("__init__")
	sClaimedClass = Intern("__class__")
	sInstance     = Intern("__instancecheck__")
	sInt          = Intern("__int__")
	sInvert       = Intern("__invert__")
	sIter         = Intern("__iter__")
	sLen          = Intern("__len__")
	sMissing      = Intern("__missing__")
	sNeg          = Intern("__neg__")
	sNew          = Intern("__new__")
	sNext         = Intern("__next__")
	sPos          = Intern("__pos__")
	sRepr         = Intern("__repr__")
	sReversed     = Intern("__reversed__")
	sSet          = Intern("__set__")
	sSetattr      = Intern("__setattr__")
	sSetitem      = Intern("__setitem__")
	sStr          = Intern("__str__")
	sSubclass     = Intern("__subclasscheck__")
)
