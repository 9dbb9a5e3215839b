<#import "parts.ftlh" as ui>
<#assign steps = [
  {"name": "All records", "text": "Every CVE that was read, less ${rejected} rejected"},
  {"name": "Affecting this version", "text": "It has the flaw, or the records cannot tell"},
  {"name": "Built into this kernel", "text": "Neither its architecture nor its config leaves the code out. These are open"},
  {"name": "Exposed", "text": "reachable, open by another route, or unreviewed and in no closed area"}]>
<#assign standings = subjects?has_content?then(subjects[0].counts?map(count -> count.name)?sequence, [])>
<#macro choice id label all words>
<label>${label} <select id="${id}"><option value="">${all}</option><#list words as word><option>${word}</option></#list></select></label>
</#macro>
<#macro subjectChoice id label all>
<label>${label} <select id="${id}"><option value="">${all}</option><#list subjects as subject><option value="${subject.name}">${subject.name}</option></#list></select></label>
</#macro>
<#macro links cves on><#list cves as cve><a href="#${cve}" data-cve="${cve}" data-on="${on}">${cve}</a><#sep>, </#list></#macro>
<#macro sortable key label><th scope="col" data-sort="${key}" data-label="${label}"><button type="button">${label}</button></th></#macro>
<#macro pager id>
<p class="pager" id="${id}"><span role="status"></span> <button type="button">Previous</button> <button type="button">Next</button></p>
</#macro>
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src '${styleHash}'; script-src '${scriptHash}'; img-src data:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="robots" content="noindex">
<meta name="referrer" content="no-referrer">
<title>Joulebox assessment of ${host}</title>
<link rel="icon" href="data:,">
<style>${style?no_esc}</style>
</head>
<body>
<a class="skip" href="#main">Skip to the content</a>
<header class="night">
  <div class="masthead">
    <div class="wrap">
      <span class="brand"><@ui.mark/><b>Joulebox</b> <span>internal report</span></span>
      <nav aria-label="Report"><a href="#subjects">Subjects</a> <a href="#matrix">Matrix</a> <a href="#triage">Triage</a> <a href="#syscalls">System calls</a></nav>
    </div>
  </div>
  <div class="wrap title">
    <h1>Assessment of ${host}</h1>
    <p>Assessed on ${date}. Data date: ${dataDate}. This report names open CVEs, so keep it within the team.</p>
  </div>
</header>
<main id="main" class="wrap" tabindex="-1">
<#list gate>
<section class="notice ${gatePassed?then("passed", "failed")}" id="gate">
  <#items as block><#if block?is_first><h2>${block.heading}</h2><@ui.parts block/><#else><details><summary>${block.heading}</summary><@ui.parts block/></details></#if></#items>
</section>
</#list>

<#list warnings>
<p class="notice" id="caution"><#items as warning><b>${warning.heading}.</b> </#items><a href="#caveats">Read why</a> before you rely on these figures.</p>
</#list>

<div class="lead">
<section id="funnel">
  <h2>From every record to those that are exposed</h2>
  <ol class="funnel">
    <#list funnel as bar>
    <#assign top = bar.percent / 2 bottom = (funnel[bar?index + 1]!bar).percent / 2>
    <li><a href="#matrix" data-step="${bar?is_first?then("", bar.step?c)}">
      <svg viewBox="0 0 100 10" preserveAspectRatio="none" aria-hidden="true"><polygon points="${(50 - top)?c},0 ${(50 + top)?c},0 ${(50 + top)?c},6 ${(50 + bottom)?c},10 ${(50 - bottom)?c},10 ${(50 - top)?c},6"/></svg>
      <#if bar?is_last>
      <span><b id="exposed-count">${bar.count}</b> ${steps[bar.step].name}<small>For <span id="exposed-for">a guest or the shell</span>: ${steps[bar.step].text}</small></span>
      <#else>
      <span><b>${bar.count}</b> ${steps[bar.step].name}<small>${steps[bar.step].text}</small></span>
      </#if>
    </a></li>
    </#list>
  </ol>
  <ul class="concerns">
    <#list concerns as concern><li><a href="#matrix" data-concern="${concern.name}"><b>${concern.count}</b> <@ui.status concern.name/></a></li></#list>
  </ul>
</section>

<section id="advice">
  <h2>What to change</h2>
  <#list advice>
  <ol class="advice">
    <#items as change>
    <li>
      <h3>${change.title}</h3>
      <p><a href="#matrix" data-change="${change?index?c}" data-subject="${change.subject}">${change.gain}</a></p>
      <#if change.where?has_content><p class="small">${change.where}</p></#if>
      <#if change.line?has_content><pre><code>${change.line}</code></pre></#if>
      <#if change.code?has_content><p class="small">${change.code}</p></#if>
      <p class="small">${change.risk}</p>
    </li>
    </#items>
  </ol>
  <p class="small">Each is counted alone. <code>joulebox-assess advise</code> gives more, and a plan.</p>
  <#else>
  <p>${noAdvice}</p>
  </#list>
</section>
</div>

<section id="subjects" tabindex="-1">
  <h2>Subjects</h2>
  <p>How the ${funnel[2].count} open CVEs stand under each policy. Exposed is the sum of the three columns that follow it.</p>
  <@ui.table "Subjects" "counts">
    <@ui.head names=["Subject", "Role", "Judged on", "Exposed"] + standings?map(name -> name?cap_first) + ["Policy allows", "Revision"]/>
    <#list subjects as subject>
    <tr>
      <th scope="row">${subject.name}</th><td>${subject.role}</td><td>${subject.architectures}</td>
      <td><a href="#matrix" data-step="2" data-subject="${subject.name}" data-standing="exposed" aria-label="${subject.exposed} exposed for ${subject.name}"><b>${subject.exposed}</b></a></td>
      <#list subject.counts as count><td><a href="#matrix" data-step="2" data-subject="${subject.name}" data-standing="${count.name}" aria-label="${count.count} ${count.name} for ${subject.name}">${count.count}</a></td></#list>
      <td><details><summary>${subject.syscalls?size} calls</summary><@ui.codes subject.syscalls/></details></td>
      <td><@ui.revision subject.revision/></td>
    </tr>
    </#list>
  </@ui.table>
</section>

<section id="matrix" tabindex="-1">
  <h2>CVEs by subject</h2>
  <noscript><p class="notice">The matrix and the triage queue need JavaScript. The same rows are in <code>--format csv</code>.</p></noscript>
  <form id="filters" class="filters" role="search" aria-label="CVEs" autocomplete="off">
    <label class="query">Search <input id="query" type="search" placeholder="CVE ids, title, area or file"></label>
    <@subjectChoice "subject" "Subject" "All"/>
    <label>Show <select id="step"><#list steps as step><option value="${step?is_first?then("", step?index?c)}">${step.name}</option></#list></select></label>
    <@choice "concern" "Concern" "Any" concerns?map(concern -> concern.name)/>
    <@choice "host", "Host", "Any", ["affected", "unknown", "patched", "not-affected"]/>
    <label>Fix <select id="fix"><option value="">Any</option><#list fixPlaces as key, words><option value="${key}">${words}</option></#list></select></label>
    <@choice "classification", "Classification", "Any", ["direct-reachable", "unreviewed", "indirect-unverified", "direct-blocked", "patched", "not-affected"]/>
    <@choice "standing", "Standing", "Any", ["exposed"] + standings/>
    <#list advice><label>Closed by <select id="change"><option value="">Anything</option><#items as change><option value="${change?index?c}">Change ${change?counter}</option></#items></select></label></#list>
    <#if hasKev><label class="check"><input id="kev" type="checkbox"> Known exploited</label></#if>
    <button type="reset">Clear</button>
  </form>
  <p id="absent" class="notice" role="status"></p>
  <@ui.table "CVEs by subject" "grid">
    <thead><tr>
      <@sortable "id" "CVE"/><@sortable "host" "Host"/><@sortable "fix" "Fixed in"/><@sortable "cvss" "CVSS"/>
      <#list subjects as subject><@sortable "subject:" + subject.name, subject.name/></#list>
    </tr></thead>
    <tbody id="rows"></tbody>
  </@ui.table>
  <@pager "rows-pager"/>
  <p class="small">A cell says how an open CVE stands for the subject. Choose a CVE for its evidence.</p>
</section>

<section id="triage" tabindex="-1">
  <h2>Triage queue</h2>
  <p>Open CVEs with no review, and stale reviews, the exposed first. An area says whether a subject can enter that part of the kernel, and classifies no CVE.</p>
  <form id="triage-filters" class="filters" role="search" aria-label="Triage queue" autocomplete="off">
    <label class="query">Search <input id="triage-query" type="search" placeholder="CVE ids, title, area or file"></label>
    <@subjectChoice "triage-subject" "Exposed for" "Any or none"/>
    <button type="reset">Clear</button>
  </form>
  <@ui.table "Triage queue" "grid">
    <@ui.head names=["CVE", "State", "CVSS", "EPSS", "Area", "Outlook"]/>
    <tbody id="queue"></tbody>
  </@ui.table>
  <@pager "queue-pager"/>
</section>

<section id="syscalls" tabindex="-1">
  <h2>Which system call each reachable CVE depends on</h2>
  <#list dependencies>
  <p>For each open CVE that a subject can reach, the smallest set of calls that the subject would have to give up to close its direct entry.</p>
  <@ui.table "Reachable CVEs by system call" "stacked dependencies">
    <@ui.head names=["Give up", "Subjects", "CVEs"]/>
    <#items as row>
    <tr>
      <th scope="row"><#if row.syscalls?has_content><@ui.codes row.syscalls/><#else>No call would close these</#if></th>
      <td>${row.subjects?join(", ")}</td>
      <td><#if row.cves?size lt 5><@links row.cves row.subjects[0]/><#else><details><summary>${row.cves?size} CVEs</summary><@links row.cves row.subjects[0]/></details></#if></td>
    </tr>
    </#items>
  </@ui.table>
  <#else>
  <p>No subject can reach the reviewed entry point of an open CVE.</p>
  </#list>
</section>

<div id="caveats" tabindex="-1">
<#list warnings as warning>
<section class="notice"><h2>${warning.heading}</h2><@ui.parts warning/></section>
</#list>
<#if notes?has_content><section class="notice" id="notes"><h2>Assumed or skipped</h2><@ui.bullets notes/></section></#if>
<#list problems>
<details class="notice"><summary>Records that could not be read: ${problems?size}</summary><ul class="bullets"><#items as problem><li>${problem}</li></#items></ul></details>
</#list>
</div>

<section id="reading">
  <h2>Reading this</h2>
  <ul class="bullets">
    <li>Reachable: the policy does not exclude the reviewed entry point, which is no claim of exploitability. Open route: it does, and leaves another. Unreviewed: its area is open, or it has none.</li>
    <li>Closed area: unreviewed, in code that the subject cannot enter. No entry: the trigger is outside the guest. Trigger blocked: others may exist. Blocked: the policy excludes every reviewed entry.</li>
    <li>A compiled guest's statuses are for its final filter, and so trust the compiler to emit the start-up that installs it. The launch filter is what holds if it does not.</li>
    <li>Records with a reviewed entry point: ${reviewed}. Model-labelled and confirmed by no person: ${unconfirmed}.</li>
    <#list unconfined as part><li>Not assessed: ${part.name}. ${part.description}</li></#list>
  </ul>
</section>
</main>
<footer class="footer"><p class="wrap">joulebox-assess ${version}</p></footer>
<dialog id="evidence" aria-labelledby="evidence-title"><form method="dialog"><button>Close</button></form><div id="evidence-body"></div></dialog>
<script type="application/json" id="data">${json?no_esc}</script>
<script>${script?no_esc}</script>
</body>
</html>
