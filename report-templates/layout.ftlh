<#-- The frame of every page of the site. -->
<#import "parts.ftlh" as ui>

<#macro document title description>
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'self' file:; img-src 'self' file:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="referrer" content="no-referrer">
<meta name="description" content="${ui.plain(description)}">
<title>${ui.plain(title)} · Joulebox · ${facts.publisher}</title>
<link rel="icon" href="${root}assets/icon.svg" type="image/svg+xml">
<link rel="stylesheet" href="${root}assets/site.css">
</head>
<body>
<a class="skip" href="#main">Skip to the content</a>
<header class="masthead night">
  <div class="wrap">
    <a class="brand" href="${root}index.html"><@ui.mark/><b>Joulebox</b> <span>by ${facts.publisher}</span></a>
    <nav aria-label="Site">
      <a href="${root}index.html#path">Execution path</a>
      <a href="${root}index.html#matrix">Cases</a>
      <a href="${root}index.html#boundaries">Boundaries</a>
      <a href="${root}methodology.html">Methodology</a>
    </nav>
  </div>
</header>
<main id="main">
<#nested>
</main>
<footer class="footer">
  <div class="wrap">
    <p>Published by ${facts.publisher}. Linux ${facts.kernel}, analysed on ${facts.analysisDate}. Data date: ${facts.dataDate}. Not an independent audit.</p>
    <p>The matrix as <@downloads/></p>
  </div>
</footer>
</body>
</html>
</#macro>

<#macro downloads><a href="${root}data/matrix.json">JSON</a>, <a href="${root}data/matrix.csv">CSV</a> or <a href="${root}data/matrix.openvex.json">OpenVEX</a>.</#macro>

<#-- A numbered part of the front page. -->
<#macro section id number label words>
<section class="section" id="${id}" aria-labelledby="${id}-title">
  <div class="wrap">
    <header class="intro">
      <p class="eyebrow"><span>${number}</span> ${label}</p>
      <h2 id="${id}-title">${words.title}</h2>
      <p class="lead">${words.lead}</p>
    </header>
    <#nested>
  </div>
</section>
</#macro>

<#macro opening eyebrow title>
<div class="opening night">
  <div class="wrap">
    <p class="eyebrow">${eyebrow}</p>
    <h1>${title}</h1>
    <#nested>
  </div>
</div>
</#macro>

<#-- A part of an inner page, with its heading in the margin. -->
<#macro part id title>
<section class="part wrap" id="${id}" aria-labelledby="${id}-title">
  <h2 id="${id}-title">${title}</h2>
  <div class="body"><#nested></div>
</section>
</#macro>

<#macro limit label="Limit"><p class="limit"><b>${label}</b> <#nested></p></#macro>

<#macro policyLink name><a href="${root}policies/${policyOf[name].builds[0].file}.html">${name}</a></#macro>

<#macro buildLink build><a href="${root}policies/${build.file}.html">${build.arch}</a></#macro>

<#assign guestColumn = holds?seq_contains("compiled-guests")?then("Native guest", "Guest")>

<#macro sources links><#list links as link><a href="${link.url}">${link.title}</a><#sep>, </#list></#macro>

<#macro legend words>
<dl class="legend">
  <#list words as word><div><dt><@ui.status word/></dt><dd>${copy.statuses[word]}</dd></div></#list>
</dl>
</#macro>

<#macro dataNotice>
<#if incomplete?has_content>
<@limit "The data is incomplete">On ${facts.analysisDate}: ${incomplete?join(" ")}</@limit>
</#if>
</#macro>

<#macro provenance>
<dl class="facts">
  <div><dt>Host kernel</dt><dd>Linux ${facts.kernel}<#if facts.upstream?has_content>, which the publisher states to equal upstream ${facts.upstream}</#if></dd></div>
  <div><dt>Kernel build</dt><dd>${facts.kernelBuild?has_content?then(facts.kernelBuild, "Not stated")}</dd></div>
  <#if hasConfig><div><dt>Kernel config</dt><dd>Supplied by the publisher, and relied on</dd></div></#if>
  <div><dt>Judged on</dt><dd>${facts.architectures}</dd></div>
  <#local drawn = policyOf[surface.example].builds[0]>
  <div><dt>Policy revision</dt><dd><code>${drawn.revision}</code><small>of <@policyLink surface.example/> on ${drawn.arch}; each policy's page gives its own</small></dd></div>
  <div><dt>Analysis date</dt><dd>${facts.analysisDate}</dd></div>
  <div><dt>Data date</dt><dd>${facts.dataDate}<#if incomplete?has_content> (incomplete)</#if></dd></div>
  <div><dt>Reviews</dt><dd>${facts.labelled?cap_first}</dd></div>
  <#nested>
</dl>
</#macro>
