"""LibreOffice's settings in a box without the shell route. A finalized one holds whatever the profile says."""

_HIDDEN_COMMANDS = "".join(
    f'<node oor:name="{name}" oor:op="replace"><prop oor:name="Command"><value>{name}</value></prop></node>'
    for name in (
        *("BasicIDEAppear", "ChooseMacro", "MacroDialog", "MacroManager", "MacroOrganizer", "MacroRecorder"),
        *("RunMacro", "ScriptOrganizer", "OpenXMLFilterSettings", "DevelopmentToolsDockingWindow"),
    )
)

FINAL = f"""<oor:data xmlns:oor="http://openoffice.org/2001/registry">
<oor:component-data oor:package="org.openoffice.Office" oor:name="Common">
  <node oor:name="Security">
    <prop oor:name="EnableExpertConfiguration" oor:finalized="true"><value>false</value></prop>
    <node oor:name="Scripting">
      <prop oor:name="DisableMacrosExecution" oor:finalized="true"><value>true</value></prop>
      <prop oor:name="DisablePythonRuntime" oor:finalized="true"><value>true</value></prop>
      <prop oor:name="MacroSecurityLevel" oor:finalized="true"><value>3</value></prop>
    </node>
  </node>
</oor:component-data>
<oor:component-data oor:package="org.openoffice.Office" oor:name="Commands">
  <node oor:name="Execute"><node oor:name="Disabled" oor:finalized="true">{_HIDDEN_COMMANDS}</node></node>
</oor:component-data>
<oor:component-data oor:package="org.openoffice.Office" oor:name="ExtensionManager">
  <node oor:name="ExtensionSecurity">
    <prop oor:name="DisableExtensionInstallation" oor:finalized="true"><value>true</value></prop>
  </node>
</oor:component-data>
<!-- A filter of the agent's own would be a program in XSLT. -->
<oor:component-data oor:package="org.openoffice.TypeDetection" oor:name="Filter">
  <node oor:name="Filters" oor:finalized="true"/>
</oor:component-data>
<!-- Only the harness reaches this pipe, whereas a page could reach a port. -->
<oor:component-data oor:package="org.openoffice" oor:name="Setup">
  <node oor:name="Office">
    <prop oor:name="ooSetupConnectionURL" oor:finalized="true"><value>pipe,name=deskwork;urp;</value></prop>
  </node>
</oor:component-data>
<!-- Or a bar above every document would say that macros are disabled. -->
<oor:component-data oor:package="org.openoffice.Office.UI" oor:name="Infobar">
  <node oor:name="Enabled"><prop oor:name="MacrosDisabled"><value>false</value></prop></node>
</oor:component-data>
</oor:data>
"""
