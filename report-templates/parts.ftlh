<#-- Pieces that the site and the report share. -->

<#macro mark>
<svg class="mark" viewBox="0 0 24 24" width="22" height="22" aria-hidden="true"><rect x="1.5" y="1.5" width="21" height="21" rx="4"/><path d="M7 12h10"/></svg><#t>
</#macro>

<#-- A status is always its word. The shape and the colour only repeat it. -->
<#macro status word><span class="status" data-status="${word}">${word}</span></#macro>

<#-- Copy without its code marks and links, for where only text can stand. -->
<#function plain words><#return words?is_markup_output?then(words?markup_string?replace("<[^>]*>", "", "r")?no_esc, words)></#function>

<#macro codes names><#list names as name><code>${name}</code><#sep>, </#list></#macro>

<#macro revision value><code title="${value}">${value[0..*19]}</code></#macro>

<#-- A table that may be wider than a phone scrolls by itself, and takes the keyboard. -->
<#macro table label class="">
<div class="scroll" role="region" aria-label="${label}" tabindex="0">
<table class="${class}">
<#nested>
</table>
</div>
</#macro>

<#macro head names>
<thead><tr><#list names as name><th scope="col">${name}</th></#list></tr></thead>
</#macro>

<#macro bullets items class="bullets">
<#list items><ul class="${class}"><#items as item><li>${item}</li></#items></ul></#list>
</#macro>

<#-- What stands under one heading of the other formats. In a table headed "Group", each row leads to its group. -->
<#macro parts block>
<#list block.parts as part>
<#if part.rows?has_content>
<div class="scroll" tabindex="0" role="group" aria-label="Table"><table>
<thead><tr><#list part.rows[0] as cell><th scope="col"><#if cell?has_content>${cell}<#else>Note</#if></th></#list></tr></thead>
<tbody><#list part.rows[1..] as row>
<tr><#list row as cell><td><#if cell?is_first && part.rows[0][0] == "Group"><a href="#group-${cell}">Group ${cell}</a><#elseif cell == "FAILED"><span class="status" data-status="affected">failed</span><#else>${cell}</#if></td></#list></tr></#list>
</tbody></table></div>
<#elseif part.items?has_content>
<ul class="bullets"><#list part.items as item><li>${item.text}<#list item.details as detail><small>${detail}</small></#list></li></#list></ul>
<#else>
<p>${part.text}</p>
</#if>
</#list>
</#macro>
