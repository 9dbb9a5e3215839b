<#import "layout.ftlh" as site>
<#import "parts.ftlh" as ui>
<#macro pairs facts>
<dl class="facts"><#list facts as fact><div><dt>${fact.name}</dt><dd>${fact.value}</dd></div></#list></dl>
</#macro>
<#macro stated section>
<#if page.unstated?seq_contains(section)><p>Not stated, and so anything counts as possible.</p><#else><#nested></#if>
</#macro>
<@site.document "Policy of ${page.name} on ${page.arch}" "The system calls, files and descriptors that ${page.name} may use.">
<@site.opening "Policy" page.name>
  <p class="lead">What the kernel lets this process do, worked out from <#if page.role != "guest" || holds?seq_contains("compiled-guests")>the bundle that the launcher enforces<#else>its policy as a bundle</#if>.</p>
  <dl class="headline">
    <div><dt>Role</dt><dd>${page.role}</dd></div>
    <div><dt>Architecture</dt><dd>${page.arch}</dd></div>
    <div><dt>System calls, last stage</dt><dd>${page.syscalls?size}</dd></div>
  </dl>
</@site.opening>

<@site.part "revision" "Revision">
  <p><code>${page.revision}</code></p>
  <p>This is the SHA-256 of the canonical form of <a href="${page.file}.json">the bundle</a>.</p>
  <#list policyOf[page.name].builds?filter(build -> build.file != page.file)><p>It was also judged on <#items as build><@site.buildLink build/><#sep>, </#items>.</p></#list>
</@site.part>

<#-- The last stage comes first, since the claims are about it. -->
<#list page.stages?reverse as stage>
<@site.part "stage-${stage?counter}" "Stage: ${stage.name}">
  <p>Stage ${page.stages?size - stage?index} of ${page.stages?size}<#if stage?is_first>, to which the statuses apply</#if>. It adds ${stage.filters} seccomp filter<#if stage.filters != 1>s</#if> of ${stage.instructions} instructions. Filters add up: a call must pass those of earlier stages too.</p>
  <#list stage.tables as table>
  <h3>${table.abi}</h3>
  <#list table.calls>
  <@ui.table "Calls of ${table.abi} in the ${stage.name} stage" "calls stacked">
    <@ui.head names=["System call", "Result and conditions"]/>
    <#items as call><tr><th scope="row"><code>${call.name}</code></th><td><#list call.cases as case><span><#list case?split("|") as flag>${flag}<#sep>|<wbr></#list></span> </#list></td></tr></#items>
  </@ui.table>
  </#list>
  <#list table.refusals as refusal>
  <details class="more">
    <summary>${refusal.calls?size} refused: ${refusal.cases?join("; ")}</summary>
    <p class="small">${refusal.calls?join(", ")}</p>
  </details>
  </#list>
  <p class="small">Numbers with no name: ${table.otherNumbers?join("; ")}.</p>
  </#list>
</@site.part>
</#list>

<@site.part "landlock" "Landlock">
  <@stated "landlock">
  <#list page.landlock as layer>
  <h3>Layer ${layer?counter}</h3>
  <p>It denies these unless a rule grants them: <@ui.codes layer.handled/>.</p>
  <#if layer.rules?has_content><@pairs layer.rules/><#else><p>No rule grants anything.</p></#if>
  <#else><p>No layer.</p>
  </#list>
  </@stated>
</@site.part>

<@site.part "mounts" "Mounts">
  <@stated "mounts">
  <@ui.table "Mounts" "stacked">
    <@ui.head names=["Path", "What", "Flags"]/>
    <#list page.mounts as mount><tr><th scope="row"><code>${mount.target}</code></th><td>${mount.what}</td><td>${mount.flags}</td></tr></#list>
  </@ui.table>
  </@stated>
</@site.part>

<@site.part "descriptors" "Descriptors">
  <@stated "descriptors"><p>The process starts with these and no others.</p><@pairs page.descriptors/></@stated>
</@site.part>

<@site.part "process" "Process"><@pairs page.process/></@site.part>

<#list page.limits>
<@site.part "limits" "Limits"><dl class="facts"><#items as name, value><div><dt>${name}</dt><dd>${value}</dd></div></#items></dl></@site.part>
</#list>

<#list page.brokers>
<@site.part "brokers" "Brokers">
  <p>These run outside the sandbox and act on its requests. What they do is indirect.</p>
  <dl class="facts"><#items as broker><div><dt>${broker.name}</dt><dd>${broker.description}</dd></div></#items></dl>
</@site.part>
</#list>
</@site.document>
