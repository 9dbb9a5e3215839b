package py

import "strings"

// Unit is translated Python: a module of the library, which has a Name; a file of the program, which has a Path; or a
// string literal for exec.
type Unit struct {
	Name, Path string
	// File is what tracebacks call it. The library's Source is not linked.
	File, Source string

	body *Code
	// globals are those of the unit's code that is running, or that ran last.
	globals *Dict
	// codes are those of which functions have been made.
	codes []*Code
	// isShared is set once the unit has run with more than one dictionary of globals.
	isShared bool
}

func (u *Unit) isLibrary() bool { return u.Name != "" }

const scriptPath = "<script>"

var (
	libraryUnits = map[string]*Unit{}
	programUnits = map[string]*Unit{}
	textUnits    = map[string]*Unit{}
)

// Define registers a translated module.
//
//go:noinline
func Define(u *Unit, body *Code) {
	switch u.body = body; {
	case u.Name != "":
		libraryUnits[u.Name] = u
		Register(u.Name, func(m *Module) { u.run(m.Dict) })
	case u.Path != "":
		programUnits[u.Path] = u
	default:
		textUnits[u.Source] = u
	}
}

func (u *Unit) Globals() V { return u.globals }

func (u *Unit) run(globals *Dict) {
	globals.isNamespace = true
	if u.globals != nil && u.globals != globals && !u.isShared {
		u.isShared = true
		for _, code := range u.codes {
			code.followGlobals()
		}
	}
	if before := u.use(globals); before != nil {
		defer u.use(before)
	}
	if u.body.Doc != nil {
		globals.SetStr("__doc__", u.body.Doc)
	}
	Call(NewFunction(u.body))
}

// use makes the unit's code see some globals, and gives those that it saw.
func (u *Unit) use(globals *Dict) (before *Dict) {
	if before = u.globals; before != globals {
		u.globals = globals
		globalsVersion++
	}
	return before
}

// enrol records code when its first function is made.
func (c *Code) enrol() {
	c.isEnrolled, c.Unit.codes = true, append(c.Unit.codes, c)
	if c.Unit.isShared {
		c.followGlobals()
	}
}

// followGlobals makes code see the globals of the function that is called. Only the code of a file that has run twice,
// such as a script that is also imported, pays for this.
func (c *Code) followGlobals() {
	body := c.Body
	c.Body = func(f *Frame, a []V) V {
		defer c.Unit.use(c.Unit.use(f.fn.globals))
		return body(f, a)
	}
}

// sourceOf gives the text of one of the program's files, by either of its names.
func sourceOf(file string) string {
	if file == program.File {
		file = scriptPath
	}
	for _, u := range programUnits {
		if u.File == file || u.Path == file {
			return u.Source
		}
	}
	return ""
}

func notCompiled(name string) *Exception {
	return Errorf(NotImplementedError, "%s() is not supported: a guest cannot compile code as it runs", name)
}

// exec has the arguments (source, globals, locals). It runs only a literal that was translated with the program.
func exec(a []V) V {
	var u *Unit
	if text, ok := a[0].(*Str); ok {
		u = textUnits[strings.ReplaceAll(text.S, "\r\n", "\n")]
	}
	globals, isDict := a[1].(*Dict)
	if !Given(a[1]) && top.fn != nil && top.fn.code == top.fn.code.Unit.body {
		globals, isDict = top.fn.globals, true
	}
	if u == nil || !isDict || Given(a[2]) && a[2] != V(globals) {
		panic(notCompiled("exec"))
	}
	u.run(globals)
	return None
}
