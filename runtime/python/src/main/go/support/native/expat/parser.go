// Package expat is the module _expat, behind pyexpat: a parser of XML 1.0 with namespaces that has Expat's events and
// errors. It does not validate, and reads nothing but what it is given.
package expat

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"joulebox/python/py"
)

type event int

const (
	onStartElement event = iota
	onEndElement
	onProcessingInstruction
	onCharacterData
	onUnparsedEntityDecl
	onNotationDecl
	onStartNamespaceDecl
	onEndNamespaceDecl
	onComment
	onStartCdataSection
	onEndCdataSection
	onDefault
	onNotStandalone
	onExternalEntityRef
	onStartDoctypeDecl
	onEndDoctypeDecl
	onEntityDecl
	onXmlDecl
	onElementDecl
	onAttlistDecl
	onSkippedEntity
	events
)

const eventNames = `StartElement EndElement ProcessingInstruction CharacterData UnparsedEntityDecl NotationDecl
	StartNamespaceDecl EndNamespaceDecl Comment StartCdataSection EndCdataSection Default NotStandalone ExternalEntityRef
	StartDoctypeDecl EndDoctypeDecl EntityDecl XmlDecl ElementDecl AttlistDecl SkippedEntity`

type phase int

const (
	beforeDoctype phase = iota
	inSubset
	beforeRoot
	inRoot
	afterRoot
	inExternalEntity
	inExternalSubset
)

// settings are what an external entity's parser takes from its parent.
type settings struct {
	handlers                              [events]py.V
	hasNamespaces, showsPrefixes, ordered bool
	onlySpecified, buffers                bool
	keepsReferences, foreignDTD           bool
	separator                             string
	bufferSize, parameterMode             int
	base                                  py.V
	names                                 *py.Dict // nil if names are not shared
}

type parser struct {
	*scanner
	document scanner
	settings
	*dtd
	phase

	encoding            string // "" until it is known
	undecoded           []byte
	byByte              []rune // the characters of an encoding of single bytes
	declared, isChild   bool
	finished, inSection bool
	errorCode           int
	depth, floor        int // the entities that are open, and the elements that were when the last began
	open                []element
	bindings            []binding
	namespaces          map[string]string
	buffered, scratch   []byte
	known               map[string]py.V
}

var parserType = py.NewType("pyexpat.xmlparser")

func (*parser) Type() *py.Type { return parserType }

func newParser(encoding py.V) *parser {
	p := &parser{document: scanner{line: 1}, namespaces: map[string]string{"xml": xmlNamespace}, known: map[string]py.V{}}
	if p.scanner = &p.document; py.Given(encoding) {
		p.encoding = py.AsString(encoding)
	}
	return p
}

// copied does not keep the document alive.
func copied(text string) py.V { return py.NewStr(strings.Clone(text)) }

func number(b bool) py.V { return py.I(map[bool]int{true: 1}[b]) }

func (p *parser) intern(name string) py.V {
	if p.names == nil {
		return copied(name)
	} else if p.known[name] == nil {
		made := copied(name)
		p.known[py.AsString(made)] = py.CallMethod(p.names, "setdefault", made, made)
	}
	return p.known[name]
}

func (p *parser) optional(name string) py.V {
	if name == "" {
		return py.None
	}
	return p.intern(name)
}

func (p *parser) flush() {
	if text := string(p.buffered); text != "" {
		p.buffered = p.buffered[:0]
		p.call(onCharacterData, py.NewStr(text))
	}
}

// call gives nil if the event has no handler.
func (p *parser) call(e event, args ...py.V) py.V {
	if p.handlers[e] != nil {
		p.flush()
	}
	if p.handlers[e] == nil {
		return nil
	}
	return py.Call(p.handlers[e], args...)
}

func (p *parser) unhandled() {
	if p.handlers[onDefault] != nil {
		p.call(onDefault, copied(p.text[p.token:p.at]))
	}
}

// report is call, except that a token without a handler goes to the default one.
func (p *parser) report(e event, args ...py.V) py.V {
	result := p.call(e, args...)
	if result == nil {
		p.unhandled()
	}
	return result
}

func (p *parser) characterData(text string) {
	if len(p.buffered)+len(text) > p.bufferSize {
		p.flush()
	}
	if p.buffers && len(text) <= p.bufferSize && p.handlers[onCharacterData] != nil {
		p.buffered = append(p.buffered, text...)
	} else {
		p.report(onCharacterData, copied(text))
	}
}

// byteTable gives the character of each byte, or 0. As in CPython, any name but Expat's own, even "utf8", stands for an
// encoding of single bytes, in which the characters of markup must be where ASCII has them.
func (p *parser) byteTable() []rune {
	var all [256]byte
	for b := range all {
		all[b] = byte(b)
	}
	table := []rune(py.Decode(all[:], p.encoding, "replace").S)
	if len(table) != len(all) {
		panic(py.Errorf(py.ValueError, "multi-byte encodings are not supported"))
	}
	isMarkup := func(r rune) bool {
		return strings.ContainsRune("\t\n\r", r) || ' ' <= r && r < '~' && !strings.ContainsRune("$@\\^`{}", r)
	}
	for b, r := range table {
		if r != rune(b) && (isMarkup(r) || isMarkup(rune(b))) {
			p.token = max(strings.LastIndex(p.text, p.encoding), p.token)
			p.raise(unknownEncoding)
		} else if r == unicode.ReplacementChar {
			table[b] = 0
		}
	}
	return table
}

// decode appends data to the document as UTF-8. What cannot be decoded becomes a character that XML does not allow.
func (p *parser) decode(data []byte) {
	switch name := strings.ToLower(p.encoding); name {
	case "", "utf-8":
		p.text += string(data)
	case "utf-16", "utf-16le", "utf-16be":
		data, high := append(p.undecoded, data...), map[bool]int{true: 0, false: 1}[name == "utf-16be"]
		var out []byte
		for ; len(data) >= 2 && (data[high]&0xfc != 0xd8 || len(data) >= 4); data = data[2:] {
			unit := rune(data[high])<<8 | rune(data[1-high])
			if unit&0xfc00 == 0xd800 && data[2+high]&0xfc == 0xdc {
				unit, data = utf16.DecodeRune(unit, rune(data[2+high])<<8|rune(data[3-high])), data[2:]
			}
			out = py.AppendRune(out, unit)
		}
		p.text, p.undecoded = p.text+string(out), data
	default:
		if p.byByte == nil {
			p.byByte = p.byteTable()
		}
		out := make([]byte, 0, len(data))
		for _, b := range data {
			out = py.AppendRune(out, p.byByte[b])
		}
		p.text += string(out)
	}
}

// begin learns the encoding from the first bytes and from the declaration, unless the caller has named one.
func (p *parser) begin() {
	if len(p.text) < 3 && !p.isComplete && !strings.HasPrefix(p.text, "<") || len(p.text) < 2 && !p.isComplete {
		panic(starved{})
	}
	if strings.HasPrefix(p.text, "\ufeff") {
		p.at, p.token = 3, 3
	}
	named := p.xmlDeclaration()
	if p.declared = true; p.encoding == "" {
		p.require(!strings.HasPrefix(strings.ToLower(named), "utf-16"), incorrectEncoding)
		rest := p.text[p.at:]
		p.text, p.encoding = p.text[:p.at], named
		p.decode([]byte(rest))
	}
}

// accept takes more of the document. UTF-16 shows in the first two bytes.
func (p *parser) accept(data []byte) {
	p.locate()
	p.text, p.dropped, p.at, p.token, p.counted = p.text[p.token:], p.dropped+p.token, 0, 0, 0
	if !p.declared && len(p.text) < 2 && (p.encoding == "" || strings.ToLower(p.encoding) == "utf-16") {
		data, p.text, p.undecoded = slices.Concat([]byte(p.text), p.undecoded, data), "", nil
		if head := string(data[:min(2, len(data))]); head == "\xfe\xff" || len(head) == 2 && head[0] == 0 {
			p.encoding = "utf-16be"
		} else if head == "\xff\xfe" || len(head) == 2 && head[1] == 0 {
			p.encoding = "utf-16le"
		}
	}
	p.decode(data)
}

func (p *parser) run() {
	if !p.declared {
		p.begin()
	}
	for p.token = p.at; p.at < len(p.text); p.token = p.at {
		if p.phase == inRoot || p.phase == inExternalEntity {
			p.content()
		} else {
			p.markup()
		}
	}
	if p.isComplete {
		p.require(len(p.undecoded) == 0, partialCharacter)
		p.require(!p.inSection, unclosedSection)
		p.require(p.phase >= afterRoot, noElements)
		p.require(len(p.open) == 0, asynchronousEntity)
	}
}

func (p *parser) raise(code int) {
	p.locate()
	p.errorCode = code
	panic(py.CallMethod(py.Import("pyexpat"), "_error", py.I(code), py.I(p.line), py.I(p.column)))
}

func (p *parser) parse(data []byte, isFinal bool) {
	if p.errorCode != 0 {
		p.raise(p.errorCode)
	} else if p.finished {
		p.raise(alreadyFinished)
	}
	p.accept(data)
	p.isComplete, p.finished = isFinal, true
	func() {
		defer func() {
			switch problem := recover().(type) {
			case nil, starved:
			case failure:
				p.token = problem.at
				p.raise(problem.code)
			default:
				panic(problem)
			}
		}()
		p.run()
	}()
	p.finished = isFinal
	p.flush()
}

func method(signature string, body func(p *parser, a []py.V) py.V) {
	parserType.Def(signature, func(a []py.V) py.V { return body(a[0].(*parser), a) })
}

func defineMethods() {
	method("Parse(data, isfinal=, /)", func(p *parser, a []py.V) py.V {
		data := a[1]
		if text, ok := py.Unwrap(data).(*py.Str); ok {
			if data = py.NewBytes(py.Encode(text, "utf-8", "strict")); !p.declared {
				p.encoding = "utf-8"
			}
		}
		p.parse(py.AsBytes(data), a[2] != nil && py.Truth(a[2]))
		return py.I(1)
	})
	method("ParseFile(file, /)", func(p *parser, a []py.V) py.V {
		if py.LookupAttr(a[1], "read") == nil {
			panic(py.Errorf(py.TypeError, "argument must have 'read' attribute"))
		}
		for more := true; more; {
			data := py.CallMethod(a[1], "read", py.I(64<<10))
			if py.IsInstance(data, py.StrType) {
				panic(py.Errorf(py.TypeError, "read() did not return a bytes object (type=str)"))
			}
			more = py.Truth(data)
			p.parse(py.AsBytes(data), !more)
		}
		return py.I(1)
	})
	method("ExternalEntityParserCreate(context, encoding=, /)", func(p *parser, a []py.V) py.V {
		child := newParser(a[2])
		child.settings, child.dtd, child.isChild, child.phase = p.settings, p.dtd, true, inExternalEntity
		if maps.Copy(child.namespaces, p.namespaces); a[1] == py.None {
			child.phase = inExternalSubset
		}
		return child
	})
	method("SetBase(base, /)", func(p *parser, a []py.V) py.V { p.base = py.AsStr(a[1]); return nil })
	method("GetBase()", func(p *parser, _ []py.V) py.V { return p.base })
	method("GetInputContext()", func(p *parser, _ []py.V) py.V { return py.NewBytes([]byte(p.document.text[p.document.token:])) })
	method("SetParamEntityParsing(flag, /)", func(p *parser, a []py.V) py.V { p.parameterMode = py.AsInt(a[1]); return py.I(1) })
	method("UseForeignDTD(flag=, /)", func(p *parser, a []py.V) py.V {
		p.foreignDTD = a[1] == nil || py.Truth(a[1])
		p.isPartial = p.foreignDTD
		return nil
	})
	// A token is always parsed as soon as it is whole.
	method("SetReparseDeferralEnabled(flag, /)", func(*parser, []py.V) py.V { return nil })
	method("GetReparseDeferralEnabled()", func(*parser, []py.V) py.V { return py.False })
}

func defineAttributes() {
	property := func(name string, get func(p *parser) py.V, set func(p *parser, v py.V)) {
		parserType.Property(name, func(v py.V) py.V { return get(v.(*parser)) }, func(self, v py.V) {
			if set == nil || v == nil {
				panic(py.Errorf(py.AttributeError, "attribute '%s' of 'pyexpat.xmlparser' objects cannot be changed so", name))
			}
			self.(*parser).flush()
			set(self.(*parser), v)
		})
	}
	handler := func(name string, e event) {
		property(name, func(p *parser) py.V { return cmp.Or(p.handlers[e], py.None) }, func(p *parser, v py.V) {
			if p.handlers[e] = v; v == py.None {
				p.handlers[e] = nil
			}
			if e == onDefault {
				p.keepsReferences = name == "DefaultHandler"
			}
		})
	}
	for e, name := range strings.Fields(eventNames) {
		handler(name+"Handler", event(e))
	}
	handler("DefaultHandlerExpand", onDefault)
	for name, flag := range map[string]func(*parser) *bool{
		"buffer_text":          func(p *parser) *bool { return &p.buffers },
		"namespace_prefixes":   func(p *parser) *bool { return &p.showsPrefixes },
		"ordered_attributes":   func(p *parser) *bool { return &p.ordered },
		"specified_attributes": func(p *parser) *bool { return &p.onlySpecified },
	} {
		property(name, func(p *parser) py.V { return py.Bool(*flag(p)) }, func(p *parser, v py.V) { *flag(p) = py.Truth(v) })
	}
	property("buffer_size", func(p *parser) py.V { return py.NewInt(p.bufferSize) }, func(p *parser, v py.V) {
		if size := py.AsInt(v); size <= 0 || size >= 1<<31 {
			panic(py.Errorf(py.ValueError, "buffer_size must be greater than zero, and less than 2**31"))
		}
		p.bufferSize = py.AsInt(v)
	})
	property("buffer_used", func(p *parser) py.V { return py.I(len(p.buffered)) }, nil)
	property("ErrorCode", func(p *parser) py.V { return py.I(p.errorCode) }, nil)
	property("intern", func(p *parser) py.V {
		if p.names == nil {
			return py.None
		}
		return p.names
	}, nil)
	for _, when := range []string{"Current", "Error"} {
		property(when+"LineNumber", func(p *parser) py.V { p.document.locate(); return py.I(p.document.line) }, nil)
		property(when+"ColumnNumber", func(p *parser) py.V { p.document.locate(); return py.I(p.document.column) }, nil)
		property(when+"ByteIndex", func(p *parser) py.V { return py.I(p.document.dropped + p.document.token) }, nil)
	}
}

func create(a []py.V) py.V {
	p := newParser(a[0])
	p.bufferSize, p.base, p.hasNamespaces = 8192, py.None, py.Given(a[1])
	p.dtd = &dtd{entities: map[string]*entity{}, attributes: map[string][]declaredAttribute{}}
	if p.hasNamespaces && !py.IsInstance(a[1], py.StrType) {
		panic(py.Errorf(py.TypeError, "ParserCreate() argument 'namespace_separator' must be str or None, not %s", py.TypeName(a[1])))
	} else if p.hasNamespaces {
		if p.separator = py.AsString(a[1]); len(p.separator) > 1 {
			panic(py.Errorf(py.ValueError, "namespace_separator must be at most one character, omitted, or None"))
		}
	}
	if a[2] == nil {
		p.names = py.NewDict()
	} else if a[2] != py.None {
		p.names = a[2].(*py.Dict)
	}
	return p
}

func init() {
	py.Register("_expat", func(m *py.Module) {
		defineMethods()
		defineAttributes()
		m.Set("XMLParserType", parserType)
		m.Def("ParserCreate(encoding=, namespace_separator=, intern=)", create)
	})
}
