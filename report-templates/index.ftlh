<#import "layout.ftlh" as site>
<#import "parts.ftlh" as ui>
<#import "figures.ftlh" as draw>
<#assign guests = policies?filter(policy -> policy.role == "guest")>
<@site.document copy.opening.title copy.opening.lead>

<section class="hero night" id="opening" aria-labelledby="title">
  <div class="wrap">
    <div class="theme">
      <div>
        <p class="eyebrow">${copy.opening.eyebrow}</p>
        <h1 id="title">${copy.opening.title}</h1>
        <p class="lead">${copy.opening.lead}</p>
        <p class="actions"><a class="button" href="#matrix">See the evidence</a> <a class="button quiet" href="#boundaries">What is still there</a></p>
      </div>
      <figure>
        <@draw.syscallMap/>
        <figcaption>
          <p>${copy.opening.map}</p>
          <ul class="key">
            <li class="allowed"><@ui.codes surface.admitted/></li>
            <#if surface.unfilterable?has_content><li class="unfilterable"><@ui.codes surface.unfilterable/> (no filter can refuse these)</li></#if>
          </ul>
        </figcaption>
      </figure>
    </div>
    <ul class="claims">
      <#list copy.opening.claims as key, claim>
      <li>
        <h2>${claim.title}</h2>
        <p>${claim.text}</p>
        <@site.limit>${claim.limit}</@site.limit>
      </li>
      </#list>
    </ul>
    <p class="checked">Each claim was checked against the policy of <#list guests as guest><@site.policyLink guest.name/><#sep>, </#list> when this page was generated. Judged on ${facts.architectures}.</p>
  </div>
</section>

<div class="scope" id="scope">
  <div class="wrap">
    <@site.limit "Scope">${copy.opening.scope}</@site.limit>
    <#if copy.opening.origin?has_content><@site.limit "Origin">${copy.opening.origin}</@site.limit></#if>
    <@site.dataNotice/>
  </div>
</div>

<@site.section "philosophy" "01" "Philosophy" copy.philosophy>
  <ol class="steps">
    <#list copy.philosophy.steps as key, step>
    <li><h3>${step.title}</h3><p>${step.text}</p><@site.limit>${step.limit}</@site.limit></li>
    </#list>
  </ol>
  <p class="point">${copy.philosophy.point}</p>
</@site.section>

<@site.section "landscape" "02" "Threat landscape" copy.landscape>
  <div class="split">
    <figure class="card">
      <figcaption id="chart-title">${copy.landscape.chart}</figcaption>
      <div class="plot"><@draw.quarters/></div>
      <p class="small">
        <#list chart.sources>Source: <#items as source>${source}<#sep>; </#items>.</#list>
        <#list chart.bars as bar><#if bar.kind == "unverified"> †&nbsp;${bar.label}, ${bar.count}: <#if bar.source?has_content>${bar.source}, and </#if>not verified.<#elseif bar.kind == "missing"> ${bar.label}: no figure.</#if></#list>
      </p>
      <details class="more">
        <summary>The figures as a table</summary>
        <@ui.table "CVE records by quarter">
          <@ui.head names=["Quarter", "Published", "Year on year"]/>
          <#list chart.bars as bar>
          <tr>
            <th scope="row">${bar.label}</th>
            <td><#if bar.kind == "missing">no figure<#else>${bar.count}</#if><#if bar.kind == "unverified"> (not verified)</#if></td>
            <td>${bar.change}<#if bar.change?has_content && !bar.changeVerified> (not verified)</#if></td>
          </tr>
          </#list>
        </@ui.table>
      </details>
    </figure>
    <div class="beside">
      <div id="chart-changes">
        <#list chart.changes as change>
        <p class="figure"><b>${change.percent}</b> <#if !change.verified><@ui.status "not verified"/></#if> <span>Year on year, from ${change.fromCount} in ${change.from} to ${change.toCount} in ${change.to}.<#if !change.verified> It rests on a figure marked †.</#if></span></p>
        </#list>
      </div>
      <#list copy.landscape.caveats as caveat><@site.limit "Caveat">${caveat}</@site.limit></#list>
    </div>
  </div>
  <p class="point">${copy.landscape.response}</p>
</@site.section>

<@site.section "path" "03" "Execution path" copy.path>
  <figure class="card"><@draw.path/></figure>
  <div class="figures">
    <p class="figure"><b>${surface.syscalls?size}</b> <span>system calls for <code>${surface.example}</code>: <@ui.codes surface.syscalls/></span></p>
    <p class="figure"><b>${surface.futexCalls}</b> <span>futex calls that a guest may make, on any ABI</span></p>
    <p class="figure"><b>${surface.taskCalls}</b> <span>guest-created threads: no call that makes one is allowed</span></p>
    <p class="figure"><b>${surface.fewest}<#if surface.most != surface.fewest>–${surface.most}</#if></b> <span><#if guests?size == 1>system calls for the one program assessed<#elseif holds?seq_contains("compiled-guests")>system calls, by what each of these programs uses<#else>system calls, by policy</#if></span></p>
  </div>
  <@ui.table "System calls by program" "inventory stacked">
    <@ui.head names=["Program", "Calls", "Its final filter admits", "Policy revision"]/>
    <#list guests as guest>
    <tr>
      <th scope="row"><@site.policyLink guest.name/></th>
      <td><span class="gauge"><span>${guest.syscalls?size}</span><@draw.meter value=guest.syscalls?size most=[surface.most, 1]?max/></span></td>
      <td><@ui.codes guest.syscalls/></td>
      <td><#list guest.builds as build><span class="build"><@ui.revision build.revision/> <@site.buildLink build/></span></#list></td>
    </tr>
    </#list>
  </@ui.table>
  <@site.limit>${copy.path.limit}</@site.limit>
</@site.section>

<@site.section "matrix" "04" "Matrix" copy.matrix>
  <div class="matrix">
    <div class="columns" aria-hidden="true"><span>Case</span><span>Documented prerequisite</span><span>${site.guestColumn}</span><span>Host kernel</span></div>
    <#list cases as case>
    <details id="${case.id}">
      <summary>
        <span class="case"><b>${case.name}</b> <code>${case.id}</code></span>
        <span class="needs"><span class="column">Documented prerequisite </span>${case.prerequisite}</span>
        <span><span class="column">${site.guestColumn} </span><@ui.status case.direct/><small>indirect: ${case.indirect}</small><#if !case.everyRoute><small>one known trigger</small></#if><#if case.stale><small>stale review</small></#if></span>
        <span><span class="column">Host kernel </span><@ui.status case.host/><#if case.fixedIn?has_content><small>fixed in ${case.fixedIn}</small></#if></span>
      </summary>
      <div class="opened">
        <div>
          <h3>Why</h3>
          <p><#if case.title?has_content>${case.title?ensure_ends_with(".")} </#if>${case.reasoning}</p>
          <p>${case.why}</p>
        </div>
        <div>
          <h3>Caveat</h3>
          <p>${case.note} <#if !case.everyRoute>The review knows one trigger, and there may be others. </#if><#if case.stale>The record has changed since it was reviewed. </#if>${copy.matrix.caveat}</p>
          <h3>Sources</h3>
          <p><@site.sources case.sources/></p>
          <p><a class="onward" href="cases/${case.id}.html">All the evidence for ${case.name}</a></p>
        </div>
      </div>
    </details>
    </#list>
    <p class="downloads">Download this matrix as <@site.downloads/></p>
  </div>
  <@site.legend words=["blocked", "reachable", "no-guest-entry", "patched", "not-affected", "unverified"] + ["open", "excluded"]?filter(word -> cases?map(case -> case.indirect)?seq_contains(word))/>
  <p class="point">${copy.matrix.comparison}</p>
</@site.section>

<@site.section "featured" "05" "Featured case" copy.featured>
  <div class="split">
    <figure class="terminal night">
      <figcaption><span>${featured.id}</span> <b>Conceptual</b></figcaption>
      <div class="screen">
        <p class="comment"># the <#if !featured.everyRoute>known </#if>trigger needs</p>
        <p>${featured.prerequisite}</p>
        <#list featured.refusals as refusal>
        <p class="comment"># the policy of <#if featured.refusals?size == 1>every guest<#else>${refusal.guests?join(", ")}</#if></p>
        <#list refusal.excluded as term>
        <p class="command">${term.term}</p>
        <p class="refusal">excluded by ${term.layers?join(", ")}</p>
        </#list>
        </#list>
        <p class="comment"># result</p>
        <p>${(site.guestColumn?lower_case + ":")?right_pad(13)} <b>${featured.direct}</b></p>
        <p>other paths:  ${featured.indirect}</p>
        <p>host kernel:  <b>${featured.host}</b><#if featured.fixedIn?has_content> (${featured.fixedIn})</#if></p>
      </div>
      <p class="foot">${copy.featured.panel}</p>
    </figure>
    <div class="beside">
      <h3>What we can say</h3>
      <@ui.bullets copy.featured.can/>
      <h3>What we cannot say</h3>
      <@ui.bullets copy.featured.cannot/>
      <#if copy.featured.note?has_content><@site.limit "Caveat">${copy.featured.note}</@site.limit></#if>
      <@site.limit>${copy.featured.limit}</@site.limit>
      <p><a class="onward" href="cases/${featured.id}.html">All the evidence for ${facts.featured}</a></p>
    </div>
  </div>
</@site.section>

<#macro exchange step>
<p class="command typed">${step.command}</p>
<p class="output">${step.output}<#if step.exitStatus != 0>${"\n"}[exit status ${step.exitStatus}]</#if></p>
</#macro>
<@site.section "capability" "06" "Capability test" copy.capability>
  <div class="split">
    <figure class="terminal night">
      <figcaption><span>Recorded ${capability.date}</span> <b>Transcript</b></figcaption>
      <div class="screen"><#list capability.steps as step><@exchange step/></#list></div>
      <p class="foot">A ${capability.size}-byte ${capability.machine} ELF file with mode ${capability.mode}, as the supervisor found it in the home. ${copy.capability.foreign}</p>
    </figure>
    <div class="beside">
    <dl class="facts">
      <div><dt>Ran on</dt><dd>${capability.arch}, Landlock ABI ${capability.landlockAbi}</dd></div>
      <div><dt>Shell policy</dt><dd><@ui.revision capability.shellRevision/></dd></div>
      <div><dt>Guest policy</dt><dd><@ui.revision capability.guestRevision/></dd></div>
    </dl>
    <p class="small">${copy.capability.machine}</p>
    <#if copy.capability.untested?has_content><p class="small">${copy.capability.untested}</p></#if>
    </div>
  </div>
  <p class="lead">${copy.capability.controls}</p>
  <div class="controls">
    <#list capability.controls as control>
    <div class="card">
      <h3>${copy.capability.names[control.name]} <@ui.status control.held?then("held", "failed")/></h3>
      <p>${control.setting}</p>
      <div class="screen"><@exchange control.attempt/></div>
    </div>
    </#list>
  </div>
  <@site.limit>${copy.capability.limit}</@site.limit>
</@site.section>

<#macro members listed>
<ul class="members">
  <#list listed as policy><li><@site.policyLink policy.name/> <span><#local counts = policy.builds?map(build -> build.syscalls?size)><#if counts?min != counts?max>${counts?min}–</#if>${counts?max} system calls</span></li></#list>
</ul>
</#macro>
<@site.section "boundaries" "07" "Boundaries" copy.boundaries>
  <div class="zones">
    <div class="card"><h3>${copy.boundaries.guest.title}</h3><p>${copy.boundaries.guest.text}</p><@members guests/></div>
    <div class="card"><h3>${copy.boundaries.toolchain.title}</h3><p>${copy.boundaries.toolchain.text}</p><@members policies?filter(policy -> policy.role != "guest")/></div>
    <div class="card unconfined">
      <h3>${copy.boundaries.control.title}</h3><p>${copy.boundaries.control.text}</p>
      <ul class="members"><#list unconfined as part><li>${part.name} <span>unconfined</span></li></#list></ul>
    </div>
    <p class="shared night">One shared kernel: Linux ${facts.kernel}</p>
  </div>
  <p class="point">${copy.boundaries.point}</p>
</@site.section>

<@site.section "method" "08" "Methodology" copy.method>
  <ol class="steps">
    <#list copy.method.steps as key, step><li><h3>${step.title}</h3><p>${step.text}</p></li></#list>
  </ol>
  <div class="split">
    <@site.provenance/>
    <div class="beside">
      <@site.limit>${copy.method.limit}</@site.limit>
      <p><a class="onward" href="methodology.html">The full method</a></p>
      <p><a class="onward" href="methodology.html#statuses">What each status means</a></p>
      <p><a class="onward" href="methodology.html#references">References</a></p>
    </div>
  </div>
</@site.section>

<section class="close night" id="contact" aria-labelledby="contact-title">
  <div class="wrap">
    <h2 id="contact-title">${copy.close.title}</h2>
    <div>
      <p class="lead">${copy.close.text}</p>
      <#if facts.contact?has_content><p class="actions"><a class="button" href="${facts.contact}">${copy.close.action}</a></p></#if>
    </div>
  </div>
</section>
</@site.document>
