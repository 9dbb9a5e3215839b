<#import "layout.ftlh" as site>
<#import "parts.ftlh" as ui>
<@site.document "${page.id}: ${page.name}" page.title>
<@site.opening "Case evidence · ${page.id}" page.name>
  <p class="lead">${page.title}</p>
  <dl class="headline">
    <div><dt>${site.guestColumn}</dt><dd><@ui.status page.direct/></dd></div>
    <div><dt>Indirect paths</dt><dd><@ui.status page.indirect/></dd></div>
    <div><dt>Linux ${facts.kernel}</dt><dd><@ui.status page.host/></dd></div>
  </dl>
</@site.opening>

<@site.part "prerequisite" "Prerequisite">
  <p>The <#if !page.everyRoute>known </#if>trigger needs <b>${page.prerequisite}</b>.</p>
  <p>${page.reasoning}</p>
  <p>${page.everyRoute?then("The review lists every direct route.", "The review knows one trigger, and there may be others.")} It is ${page.labelled}.</p>
  <#if page.stale><@site.limit "Stale">The record has changed since it was reviewed.</@site.limit></#if>
  <@site.limit "Caveat">${page.note} ${copy.matrix.caveat}</@site.limit>
</@site.part>

<@site.part "host" "Host kernel">
  <#list page.hostReasons as reason><p>${reason}</p></#list>
  <@site.dataNotice/>
</@site.part>

<@site.part "subjects" "Each subject">
  <@ui.table "Statuses by subject" "stacked labelled">
    <@ui.head names=["Subject", "Role", "Judged on", "Direct", "Indirect"]/>
    <#list page.standings as row>
    <tr><th scope="row"><@site.policyLink row.subject/></th><td data-label="Role">${row.role}</td><td data-label="Judged on"><#list policyOf[row.subject].builds as build><@site.buildLink build/><#sep>, </#list></td><td data-label="Direct"><@ui.status row.direct/></td><td data-label="Indirect"><@ui.status row.indirect/></td></tr>
    </#list>
  </@ui.table>
  <p><a class="onward" href="${root}methodology.html#statuses">What each status means</a></p>
</@site.part>

<@site.part "evidence" "Evidence">
  <#list page.trees as tree>
  <details class="more"<#if tree?is_first> open</#if>>
    <summary>For ${tree.subjects?join(", ")}</summary>
    <p>${tree.summary}</p>
    <ul class="tree">
      <#list tree.lines as line>
      <li data-depth="${line.depth}"><#if line.term><@ui.status line.tag/><#else><span class="tag">${line.tag}</span></#if> <span>${line.text}</span></li>
      </#list>
    </ul>
  </details>
  </#list>
</@site.part>

<@site.part "sources" "Sources">
  <ul class="bullets"><#list page.sources as link><li><a href="${link.url}">${link.title}</a></li></#list></ul>
  <p><a class="onward" href="${root}index.html#matrix">Back to the matrix</a></p>
</@site.part>
</@site.document>
