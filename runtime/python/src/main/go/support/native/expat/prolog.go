package expat

import (
	"slices"
	"strings"

	"joulebox/python/py"
)

type entity struct {
	value, notation    string
	system, public     py.V
	isExternal, isOpen bool
}

type declaredAttribute struct {
	attribute
	isText, hasDefault bool
}

// A dtd is what the document's type declares. An external entity's parser shares its parent's.
type dtd struct {
	entities   map[string]*entity // the name of a parameter entity starts with "%"
	attributes map[string][]declaredAttribute
	// isPartial says that some declarations lie elsewhere, and stopped that later ones are then ignored.
	isPartial, stopped, standalone bool
	system, public                 py.V
	expanded                       int
}

// markup reads one token outside the root element.
func (p *parser) markup() {
	inSubset := p.phase == inSubset || p.phase == inExternalSubset
	switch {
	case isSpace(p.peek()):
		for p.at < len(p.text) && isSpace(p.text[p.at]) {
			p.at++
		}
		if p.at == len(p.text) && !p.isComplete && p.text[p.at-1] == '\r' {
			panic(starved{})
		}
		p.unhandled()
	case p.take("<?"):
		p.instruction()
	case p.take("<!-"):
		p.at--
		p.comment()
	case p.phase == afterRoot:
		r, _ := p.character()
		p.require(r == '<' || startsName(r) || '0' <= r && r <= '9', invalidToken)
		p.require(false, junkAfterRoot)
	case inSubset && p.take("<!"):
		p.declaration()
	case inSubset && p.take("%"):
		p.parameterReference()
	case inSubset && p.depth == 0 && p.take("]"):
		p.space()
		p.expect(">")
		p.endDoctype(true)
	case p.phase == beforeDoctype && p.take("<!DOCTYPE"):
		p.doctype()
	case !inSubset && !p.take("<!") && p.take("<"):
		if p.foreignDTD && p.readsParameters() {
			p.foreignDTD = false
			p.readExternal(py.None, py.None)
		}
		p.startTag()
	default:
		p.stray()
	}
}

// stray fails on text outside the root: as Expat does, with a syntax error if it is a token of a declaration.
func (p *parser) stray() {
	if p.isComplete {
		p.text += " "
	}
	if p.word() != "" {
		p.require(isSpace(p.peek()) || strings.IndexByte(">),[|%+*?", p.peek()) >= 0, invalidToken)
	} else {
		p.require(strings.IndexByte(`"'[]()>,|%#`, p.peek()) >= 0, invalidToken)
	}
	p.require(false, syntaxError)
}

// xmlDeclaration reads one if the text starts with it, and gives the encoding that it names.
func (p *parser) xmlDeclaration() (encoding string) {
	if p.isComplete && len(p.text) <= len("<?xml") || !p.take("<?xml") || !p.space() && p.peek() != '?' {
		p.at = p.token
		return ""
	}
	start := p.at
	p.until("?>")
	values, spaced := map[string]string{}, true
	for p.at = start; p.peek() != '?'; spaced = p.space() {
		start = p.at
		key := p.word()
		allowed := key == "version" && len(values) == 0 || (values["version"] != "" || p.isChild) && values[key] == "" &&
			(key == "encoding" && values["standalone"] == "" || key == "standalone")
		if p.space(); !allowed || !spaced || !p.take("=") {
			panic(failure{badDeclaration, start})
		}
		p.space()
		values[key] = p.quoted(badDeclaration)
	}
	p.expect("?>")
	standalone := slices.Index([]string{"", "no", "yes"}, values["standalone"])
	p.require(standalone >= 0 && (values["version"] != "" || p.isChild), badDeclaration)
	p.standalone = p.standalone || standalone == 2
	p.report(onXmlDecl, p.optional(values["version"]), p.optional(values["encoding"]), py.I(standalone-1))
	return values["encoding"]
}

func (p *parser) spacedName() string {
	p.require(p.space(), syntaxError)
	name := p.name()
	p.space()
	return name
}

func (p *parser) externalID(needsSystem bool) (system, public py.V) {
	system, public = py.None, py.None
	if p.take("PUBLIC") {
		p.require(p.space(), syntaxError)
		id := strings.Join(strings.Fields(p.quoted(syntaxError)), " ")
		p.require(!strings.ContainsFunc(id, func(r rune) bool { return r > 'z' || strings.ContainsRune("\"&<>[\\]^`", r) }), badPublicID)
		if public = copied(id); !needsSystem && (!p.space() || p.peek() == '>') {
			return system, public
		}
	} else if !p.take("SYSTEM") {
		return system, public
	}
	p.space()
	system = copied(p.quoted(syntaxError))
	p.space()
	return system, public
}

// unhandledWords gives the default handler the words of the token one at a time, which ElementTree counts on.
func (p *parser) unhandledWords() {
	for rest := p.text[p.token:p.at]; rest != ""; {
		end := max(strings.IndexAny(rest, " \t\r\n[]>"), 1)
		if rest[0] == '"' || rest[0] == '\'' {
			end = strings.IndexByte(rest[1:], rest[0]) + 2
		}
		p.call(onDefault, copied(rest[:end]))
		rest = rest[end:]
	}
}

func (p *parser) doctype() {
	name := p.spacedName()
	system, public := p.externalID(true)
	hasSubset := p.take("[")
	p.require(hasSubset || p.take(">"), syntaxError)
	if p.system, p.public, p.phase = system, public, inSubset; system != py.None {
		p.notePartial()
	}
	if p.call(onStartDoctypeDecl, p.intern(name), system, public, number(hasSubset)) == nil {
		p.unhandledWords()
	}
	if !hasSubset {
		p.endDoctype(false)
	}
}

func (p *parser) notePartial() {
	if p.isPartial = true; !p.standalone && !p.readsParameters() {
		result := p.call(onNotStandalone)
		p.require(result == nil || py.AsInt(result) != 0, notStandalone)
	}
}

func (p *parser) readsParameters() bool {
	return p.parameterMode == 2 || p.parameterMode == 1 && !p.standalone
}

func (p *parser) readExternal(system, public py.V) {
	result := p.call(onExternalEntityRef, py.None, p.base, system, public)
	p.require(result == nil || py.AsInt(result) != 0, externalFailed)
}

func (p *parser) endDoctype(isUnreported bool) {
	if p.phase = beforeRoot; (p.system != py.None || p.foreignDTD) && p.readsParameters() {
		p.readExternal(p.system, p.public)
	}
	if p.foreignDTD = false; p.call(onEndDoctypeDecl) == nil && isUnreported {
		p.unhandledWords()
	}
}

func (p *parser) parameterReference() {
	name := p.name()
	p.expect(";")
	p.notePartial()
	switch e := p.entities["%"+name]; {
	case !p.readsParameters():
		p.stopped = !p.standalone
		p.unhandled()
	case e == nil:
		p.stopped = !p.standalone
		p.report(onSkippedEntity, p.intern(name), py.I(1))
	case e.isExternal:
		p.readExternal(e.system, e.public)
	default:
		p.require(!e.isOpen, recursiveEntity)
		p.within(e, func() {
			for ; p.at < len(p.text); p.token = p.at {
				p.markup()
			}
		})
	}
}

func (p *parser) declaration() {
	switch p.name() {
	case "ENTITY":
		p.entityDeclaration()
	case "ATTLIST":
		p.attributeList()
	case "ELEMENT":
		name, model := p.spacedName(), p.contentModel(0)
		p.endDeclaration()
		p.report(onElementDecl, p.intern(name), model)
	case "NOTATION":
		name := p.spacedName()
		system, public := p.externalID(false)
		p.endDeclaration()
		p.report(onNotationDecl, p.intern(name), p.base, system, public)
	default:
		p.require(false, syntaxError)
	}
}

func (p *parser) endDeclaration() {
	p.space()
	p.require(p.take(">"), syntaxError)
}

// contentModel gives (kind, quantifier, name, children), with the numbers of pyexpat.model.
func (p *parser) contentModel(depth int) py.V {
	const empty, anything, mixed, named, choice, sequence = 1, 2, 3, 4, 5, 6
	kind, name, children := sequence, py.None, []py.V(nil)
	if p.require(depth < mostEntityDepth, syntaxError); p.take("(") {
		for more := true; more; more = !p.take(")") {
			if separator := p.peek(); len(children) > 0 || kind == mixed {
				p.require(p.take("|") || kind == sequence && p.take(","), syntaxError)
				if separator == '|' && kind != mixed {
					kind = choice
				}
			}
			if p.space(); depth == 0 && len(children) == 0 && p.take("#PCDATA") {
				kind = mixed
			} else {
				children = append(children, p.contentModel(depth+1))
			}
			p.space()
		}
	} else if word := p.name(); depth > 0 {
		kind, name = named, p.intern(word)
	} else {
		p.require(word == "EMPTY" || word == "ANY", syntaxError)
		kind = map[string]int{"EMPTY": empty, "ANY": anything}[word]
	}
	quantifier := strings.IndexByte("?*+", p.peek()) + 1
	p.at += min(quantifier, 1)
	return py.NewTuple(py.I(kind), py.I(quantifier), name, py.NewTuple(children...))
}

func (p *parser) attributeList() {
	owner := p.spacedName()
	var declared []declaredAttribute
	var events [][]py.V
	for ; !p.take(">"); p.space() {
		name := p.name()
		p.space()
		kind := p.word()
		if p.space(); kind == "" || kind == "NOTATION" {
			p.require(p.peek() == '(', syntaxError)
			kind += strings.Join(strings.Fields(p.until(")")), "") + ")"
			p.space()
		} else {
			p.require(slices.Contains(strings.Fields("CDATA ID IDREF IDREFS ENTITY ENTITIES NMTOKEN NMTOKENS"), kind), syntaxError)
		}
		a, value, isRequired := declaredAttribute{attribute: attribute{name: name}, isText: kind == "CDATA"}, py.None, p.take("#REQUIRED")
		if a.hasDefault = !isRequired && !p.take("#IMPLIED"); a.hasDefault {
			isRequired = p.take("#FIXED") && p.space()
			if a.value = p.quotedValue(syntaxError); !a.isText {
				a.value = collapsed(a.value)
			}
			value = py.NewStr(a.value)
		}
		declared, events = append(declared, a), append(events, []py.V{p.intern(owner), p.intern(name), copied(kind), value, number(isRequired)})
	}
	if p.stopped || p.handlers[onAttlistDecl] == nil {
		p.unhandled()
	}
	for i := 0; i < len(declared) && !p.stopped; i++ {
		if !slices.ContainsFunc(p.attributes[owner], func(a declaredAttribute) bool { return a.name == declared[i].name }) {
			p.attributes[owner] = append(p.attributes[owner], declared[i])
		}
		p.call(onAttlistDecl, events[i]...)
	}
}

// entityValue replaces the references to characters, and leaves those to entities for the entity's use.
func (p *parser) entityValue() string {
	var out []byte
	p.within(&entity{value: p.normalised(p.quoted(syntaxError))}, func() {
		for p.at < len(p.text) {
			start := p.at
			if p.at++; p.text[start] == '&' {
				if _, character := p.reference(); character != "" {
					out = append(out, character...)
					continue
				}
			}
			p.require(p.text[start] != '%', misplacedReference)
			out = append(out, p.text[start:p.at]...)
		}
	})
	return string(out)
}

func (p *parser) entityDeclaration() {
	p.require(p.space(), syntaxError)
	isParameter := p.take("%") && p.space()
	name, e, value := p.name(), &entity{}, py.None
	p.require(p.space(), syntaxError)
	if e.system, e.public = p.externalID(true); e.system == py.None {
		e.value = p.entityValue()
		value = py.NewStr(e.value)
	} else if e.isExternal = true; !isParameter && p.take("NDATA") {
		e.notation = p.spacedName()
	}
	p.endDeclaration()
	key := map[bool]string{true: "%"}[isParameter] + name
	if p.stopped || p.entities[key] != nil || predefined[key] != "" {
		p.unhandled()
		return
	}
	p.entities[key] = e
	if e.notation == "" || p.call(onUnparsedEntityDecl, p.intern(name), p.base, e.system, e.public, p.intern(e.notation)) == nil {
		p.report(onEntityDecl, p.intern(name), number(isParameter), value, p.base, e.system, e.public, p.optional(e.notation))
	}
}
