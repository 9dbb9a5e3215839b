<#import "parts.ftlh" as ui>
<#-- level is that of a block's heading. -->
<#macro show blocks level>
<#list blocks as block>
<#if block.heading?has_content><h${level}<#if block.warning> class="warning-block"</#if>>${block.heading}</h${level}></#if>
<@ui.parts block/>
</#list>
</#macro>
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src '${styleHash}'; img-src data:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="robots" content="noindex">
<meta name="referrer" content="no-referrer">
<title>${headline}</title>
<link rel="icon" href="data:,">
<style>${style?no_esc}</style>
</head>
<body>
<a class="skip" href="#main">Skip to the content</a>
<header class="night">
  <div class="masthead">
    <div class="wrap">
      <span class="brand"><@ui.mark/><b>Joulebox</b> <span>internal report</span></span>
      <nav aria-label="Report"><a href="#hosts">Hosts</a> <a href="#groups">Groups</a> <a href="#exposed">Exposed</a></nav>
    </div>
  </div>
  <div class="wrap lead">
    <h1>${headline}</h1>
    <p>Assessed on ${date}. This report names hosts and their open CVEs, so keep it within the team.</p>
  </div>
</header>
<main id="main" class="wrap">
<#if warnings?has_content><section class="incomplete"><@show warnings 2/></section></#if>
<section id="hosts"><@show overview 2/></section>
<section id="groups">
<h2>Each group's own report</h2>
<#list groups as group>
<details class="more">
<summary>Group ${group?counter?c}: ${group.label}, ${group.kernel}<#if group.failed> <span class="status" data-status="affected">failed</span></#if></summary>
<div id="group-${group?counter?c}">
<p>Hosts: ${group.hosts?join(", ")}</p>
<@show group.blocks 3/>
</div>
</details>
</#list>
</section>
<section id="notes"><@show notes 2/></section>
<section id="exposed"><@show exposed 2/></section>
</main>
<footer class="footer"><p class="wrap">joulebox-assess ${version}</p></footer>
</body>
</html>
