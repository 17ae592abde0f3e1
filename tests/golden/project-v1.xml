<?xml version="1.0" encoding="UTF-8"?>
<!-- What the project measures. -->
<pca version="1">
  <include glob="/usr/include/duktape.h"/>
  <exclude glob="tests"/>
  <exclude glob="src/*_gen.c"/>
  <map from="/build/x" to="."/>
  <unknown kept="yes">as it is</unknown>
  <!-- Excused: -->
  <anc module="src/dump.c" reason="for the debugger"/>
  <anc module="src/a.c" routine="usage" reason="&lt;help&gt; &amp; &quot;so on&quot;">
    <origin first="3" last="6" source="8000012345678901" digest="8000002acafe0001"/>
  </anc>
  <anc module="src/a.c" routine="load" reason="out of memory">
    <after>if (!p || n &lt; 0) {</after>
    <code lines="2" occurrence="2" of="3">fail("é");</code>
    <origin first="20" last="21" source="8000012345678901" digest="8000001400000002"/>
  </anc>
</pca>
