<#import "layout.ftlh" as site>
<#import "parts.ftlh" as ui>
<@site.document copy.methodology.title copy.methodology.lead>
<@site.opening copy.opening.eyebrow copy.methodology.title><p class="lead">${copy.methodology.lead}</p></@site.opening>

<@site.part "basis" "This assessment">
  <@site.provenance>
    <div><dt>Reviews revision</dt><dd><code>${facts.reviewsRevision}</code></dd></div>
    <div><dt>Analyzer</dt><dd>joulebox-assess ${facts.version}</dd></div>
  </@site.provenance>
  <@site.limit>${copy.method.limit}</@site.limit>
  <@site.dataNotice/>
</@site.part>

<#list copy.method.steps as key, step>
<@site.part key step.title><#list copy.methodology[key] as paragraph><p>${paragraph}</p></#list></@site.part>
</#list>

<@site.part "statuses" "Statuses">
  <h3>Host kernel</h3>
  <@site.legend words=["patched", "not-affected", "affected", "unknown"]/>
  <h3>Direct entry</h3>
  <@site.legend words=["blocked", "reachable", "no-guest-entry", "unreviewed"]/>
  <h3>Indirect paths</h3>
  <@site.legend words=["unverified", "open", "excluded"]/>
</@site.part>

<@site.part "limits" "What can be wrong"><@ui.bullets copy.methodology.limits/></@site.part>

<@site.part "policies" "Policies">
  <@ui.table "Policies" "stacked labelled">
    <@ui.head names=["Subject", "Role", "Architecture", "System calls", "Revision"]/>
    <#list policies as policy>
    <#list policy.builds as build>
    <tr><th scope="row"><@site.policyLink policy.name/></th><td data-label="Role">${policy.role}</td><td data-label="Architecture"><@site.buildLink build/></td><td data-label="System calls">${build.syscalls?size}</td><td data-label="Revision"><@ui.revision build.revision/></td></tr>
    </#list>
    </#list>
  </@ui.table>
  <#list unconfined as part><@site.limit "Unconfined: ${part.name}">${part.description}</@site.limit></#list>
</@site.part>

<@site.part "references" "References">
  <ul class="bullets">
    <#list cases as case><li><a href="cases/${case.id}.html">${case.id}</a> (${case.name}): <@site.sources case.sources/></li></#list>
    <#list copy.methodology.references as reference><li>${reference}</li></#list>
  </ul>
  <p>The matrix of these cases can be had as <@site.downloads/></p>
</@site.part>
</@site.document>
