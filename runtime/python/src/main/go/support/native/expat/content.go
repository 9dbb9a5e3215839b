package expat

import (
	"slices"
	"strings"

	"joulebox/python/py"
)

const (
	xmlNamespace, xmlnsNamespace = "http://www.w3.org/XML/1998/namespace", "http://www.w3.org/2000/xmlns/"
	// As in Expat, entities may add 8 MiB to a document, or beyond that make it a hundred times as long.
	freeExpansion, mostAmplification = 8 << 20, 100
	mostEntityDepth                  = 1000
)

var predefined = map[string]string{"lt": "<", "gt": ">", "amp": "&", "quot": `"`, "apos": "'"}

type element struct {
	written  string
	name     py.V
	bindings int // how many there were outside it
}

type binding struct {
	prefix, uri string
	hidden      string // what the prefix meant before
}

type attribute struct{ name, value string }

// content reads one token inside the root element.
func (p *parser) content() {
	switch {
	case p.inSection:
		p.characters()
	case p.take("&"):
		p.contentReference()
	case !p.take("<"):
		p.characters()
	case p.take("/"):
		name := p.name()
		p.space()
		p.expect(">")
		p.require(len(p.open) > p.floor, asynchronousEntity)
		if name != p.open[len(p.open)-1].written {
			panic(failure{tagMismatch, p.token + len("</")})
		}
		p.endElement(true)
	case p.take("?"):
		p.instruction()
	case p.take("!["):
		p.expect("CDATA[")
		p.inSection = true
		p.report(onStartCdataSection)
	case p.take("!"):
		p.comment()
	default:
		p.startTag()
	}
}

// normalised makes the document's line endings line feeds. An entity's text has had that done.
func (p *parser) normalised(text string) string {
	if p.depth > 0 || strings.IndexByte(text, '\r') < 0 {
		return text
	}
	return lineEndings.Replace(text)
}

func (p *parser) comment() {
	p.expect("--")
	text := p.until("--")
	p.expect(">")
	p.report(onComment, copied(p.normalised(text)))
}

func (p *parser) instruction() {
	target := p.name()
	p.require(target == "xml" || !strings.EqualFold(target, "xml"), invalidToken)
	p.require(p.space() || p.peek() == '?', invalidToken)
	data := p.until("?>")
	if target == "xml" {
		p.require(len(p.open) > 0 || p.phase != afterRoot, junkAfterRoot)
		p.require(false, misplacedDeclaration)
	}
	p.report(onProcessingInstruction, p.intern(target), copied(p.normalised(data)))
}

// characters reads text. As in Expat, a line's ending is a piece of its own, unless pieces are to be joined anyway.
func (p *parser) characters() {
	if p.peek() == ']' && (p.isComplete && len(p.text)-p.at >= 3 || !p.isComplete) && p.take("]]>") {
		if !p.inSection {
			panic(failure{invalidToken, p.at - 1})
		}
		p.inSection = false
		p.report(onEndCdataSection)
		return
	} else if p.peek() == '\r' && p.depth == 0 {
		if p.at+1 == len(p.text) && p.isComplete || !p.take("\r\n") {
			p.at++
		}
		p.characterData("\n")
		return
	}
	_, size := p.character()
	p.require(size > 0, invalidToken)
	for p.at += size; p.at < len(p.text) && (p.buffers || p.text[p.token] != '\n'); p.at += size {
		c := p.text[p.at]
		if size = 1; c == ']' && (p.inSection || strings.HasPrefix("]]>", p.text[p.at:min(p.at+3, len(p.text))])) ||
			(c == '<' || c == '&') && !p.inSection || c < ' ' && c != '\t' && (c != '\n' || !p.buffers) {
			break
		} else if c >= 0x80 {
			if size = wholeCharacter(p.text[p.at:]); size == 0 {
				break
			}
		}
	}
	p.characterData(p.text[p.token:p.at])
}

// wholeCharacter gives the size of the first character, or 0 if it is cut short or not allowed.
func wholeCharacter(text string) int {
	for _, r := range text {
		if isAllowed(r) && strings.HasPrefix(text, string(r)) {
			return len(string(r))
		}
		break
	}
	return 0
}

// lookUp gives nil for an entity that may be declared where the parser has not read.
func (p *parser) lookUp(name string) *entity {
	e := p.entities[name]
	p.require(e != nil || p.isPartial && !p.standalone, undefinedEntity)
	if e != nil {
		p.require(!e.isOpen, recursiveEntity)
		p.require(e.notation == "", binaryEntity)
	}
	return e
}

// within reads an entity's text in place of the document. An error in it is placed at the reference.
func (p *parser) within(e *entity, read func()) {
	p.expanded += len(e.value) + 1
	p.require(p.expanded < max(freeExpansion, mostAmplification*(p.document.dropped+len(p.document.text))) && p.depth < mostEntityDepth, amplification)
	outer := p.scanner
	p.scanner, e.isOpen, p.depth = &scanner{text: e.value, isComplete: true}, true, p.depth+1
	defer func() { p.scanner, e.isOpen, p.depth = outer, false, p.depth-1 }()
	defer func() {
		if problem := recover(); problem != nil {
			if f, ok := problem.(failure); ok {
				problem = failure{f.code, outer.token}
			}
			panic(problem)
		}
	}()
	read()
}

func (p *parser) contentReference() {
	name, character := p.reference()
	if character += predefined[name]; character != "" {
		p.characterData(character)
		return
	}
	switch e := p.lookUp(name); {
	case e == nil || !e.isExternal && p.keepsReferences:
		p.report(onSkippedEntity, p.intern(name), py.I(0))
	case e.isExternal:
		result := p.report(onExternalEntityRef, py.NewStr(name), p.base, e.system, e.public)
		p.require(result == nil || py.AsInt(result) != 0, externalFailed)
	default:
		floor := p.floor
		p.floor = len(p.open)
		p.within(e, func() {
			for ; p.at < len(p.text); p.token = p.at {
				p.content()
			}
			p.require(len(p.open) == p.floor && !p.inSection, asynchronousEntity)
		})
		p.floor = floor
	}
}

// attributeValue reads up to a quote, or to the end of an entity's text if that is 0.
func (p *parser) attributeValue(out []byte, quote byte) []byte {
	for quote != 0 || p.at < len(p.text) {
		switch r, size := p.character(); {
		case r == rune(quote) && size > 0:
			p.at++
			return out
		case r == '&':
			p.at++
			name, character := p.reference()
			if character += predefined[name]; character != "" {
				out = append(out, character...)
			} else if e := p.lookUp(name); e != nil {
				p.require(!e.isExternal, externalInAttribute)
				p.within(e, func() { out = p.attributeValue(out, 0) })
			}
		case r < ' ' && size > 0:
			if out = append(out, ' '); p.depth > 0 || !p.take("\r\n") {
				p.at++
			}
		default:
			p.require(size > 0 && r != '<', invalidToken)
			out, p.at = append(out, p.text[p.at:p.at+size]...), p.at+size
		}
	}
	return out
}

func (p *parser) quotedValue(code int) string {
	quote := p.peek()
	p.require(quote == '"' || quote == '\'', code)
	if p.at++; !p.isComplete && strings.IndexByte(p.text[p.at:], quote) < 0 {
		panic(starved{})
	}
	p.scratch = p.attributeValue(p.scratch[:0], quote)
	return string(p.scratch)
}

func collapsed(value string) string {
	return strings.Join(strings.FieldsFunc(value, func(r rune) bool { return r == ' ' }), " ")
}

// qualifiedName reads a name, which with namespaces has at most one colon, between two parts.
func (p *parser) qualifiedName() string {
	name := p.name()
	if colon := strings.LastIndexByte(name, ':'); p.hasNamespaces && colon >= 0 {
		if colon == 0 || colon != strings.IndexByte(name, ':') {
			panic(failure{invalidToken, p.at - len(name) + colon})
		}
		p.require(colon < len(name)-1, invalidToken)
	}
	return name
}

// repeats tells whether the last attribute has the name of an earlier one. seen is used once there are many.
func repeats(attributes []attribute, seen map[string]bool) bool {
	const few = 16
	last := attributes[len(attributes)-1].name
	found := seen[last] || slices.ContainsFunc(attributes[:min(len(attributes)-1, few)], func(a attribute) bool { return a.name == last })
	if len(attributes) > few {
		seen[last] = true
	}
	return found
}

func (p *parser) startTag() {
	name, attributes, seen := p.qualifiedName(), make([]attribute, 0, 8), map[string]bool{}
	for spaced := p.space(); p.peek() != '>' && p.peek() != '/'; spaced = p.space() {
		p.require(spaced, invalidToken)
		start := p.at
		key := p.qualifiedName()
		p.space()
		p.expect("=")
		p.space()
		if attributes = append(attributes, attribute{key, p.quotedValue(invalidToken)}); repeats(attributes, seen) {
			panic(failure{duplicateAttribute, start})
		}
	}
	isEmpty := p.take("/")
	p.expect(">")
	specified := len(attributes)
	for _, declared := range p.attributes[name] {
		i := slices.IndexFunc(attributes, func(a attribute) bool { return a.name == declared.name })
		if i >= 0 && !declared.isText {
			attributes[i].value = collapsed(attributes[i].value)
		} else if i < 0 && declared.hasDefault {
			attributes = append(attributes, declared.attribute)
		}
	}
	if p.startElement(name, attributes, specified, isEmpty); isEmpty {
		if p.handlers[onStartElement] != nil {
			p.token = p.at
		}
		p.endElement(p.handlers[onStartElement] == nil)
	}
}

func (p *parser) bind(prefix, uri string) {
	p.require(uri != "" || prefix == "", undeclaredPrefix)
	p.require(prefix != "xmlns", reservedXMLNS)
	p.require(prefix != "xml" || uri == xmlNamespace, reservedXML)
	p.require(uri != xmlnsNamespace && (prefix == "xml" || uri != xmlNamespace), reservedURI)
	p.require(p.separator != " " && p.separator != "}" || !strings.Contains(uri, p.separator), syntaxError)
	p.bindings, p.namespaces[prefix] = append(p.bindings, binding{prefix, uri, p.namespaces[prefix]}), uri
	p.call(onStartNamespaceDecl, p.optional(prefix), p.optional(uri))
}

// expand gives a name as a handler gets it, and as it must differ from the tag's other attributes.
func (p *parser) expand(name string, isElement bool) (shown, identity string) {
	prefix, local, hasPrefix := strings.Cut(name, ":")
	if !hasPrefix {
		prefix, local = "", name
	}
	if !p.hasNamespaces || !hasPrefix && (!isElement || p.namespaces[""] == "") {
		return name, name
	}
	p.require(p.namespaces[prefix] != "", unboundPrefix)
	if identity = p.namespaces[prefix] + p.separator + local; p.showsPrefixes && hasPrefix {
		return identity + p.separator + prefix, identity
	}
	return identity, identity
}

func (p *parser) startElement(written string, attributes []attribute, specified int, isEmpty bool) {
	declares := func(a attribute) bool {
		return p.hasNamespaces && (a.name == "xmlns" || strings.HasPrefix(a.name, "xmlns:"))
	}
	outside, seen, pairs := len(p.bindings), map[string]bool{}, make([]py.V, 0, 2*len(attributes))
	for _, a := range attributes {
		if declares(a) {
			p.bind(a.name[min(len("xmlns:"), len(a.name)):], a.value)
		}
	}
	for i, a := range attributes {
		if declares(a) {
			continue
		}
		shown, identity := p.expand(a.name, false)
		if identity != a.name {
			p.require(!seen[identity], duplicateAttribute)
			seen[identity] = true
		}
		if i < specified || !p.onlySpecified {
			pairs = append(pairs, p.intern(shown), py.NewStr(a.value))
		}
	}
	shown, _ := p.expand(written, true)
	name := p.intern(shown)
	p.open, p.phase = append(p.open, element{written, name, outside}), max(p.phase, inRoot)
	var given py.V = &py.List{Items: pairs}
	if !p.ordered {
		given = py.DictOf(pairs...)
	}
	if p.call(onStartElement, name, given) == nil && !isEmpty {
		p.unhandled()
	}
}

func (p *parser) endElement(isUnreported bool) {
	e := p.open[len(p.open)-1]
	if p.open = p.open[:len(p.open)-1]; len(p.open) == 0 && p.phase == inRoot {
		p.phase = afterRoot
	}
	if p.call(onEndElement, e.name) == nil && isUnreported {
		p.unhandled()
	}
	for _, b := range slices.Backward(p.bindings[e.bindings:]) {
		p.namespaces[b.prefix] = b.hidden
		p.call(onEndNamespaceDecl, p.optional(b.prefix))
	}
	p.bindings = p.bindings[:e.bindings]
}
