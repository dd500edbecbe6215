{# The master takes its background from lt1 and its text from dk1, whichever of them is darker. #}
<a:clrScheme xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" name="lecturereel">
  {% for slot, colour in [
    ("dk1", theme.ink), ("lt1", theme.background), ("dk2", theme.muted), ("lt2", theme.panel),
    ("accent1", theme.blue), ("accent2", theme.orange), ("accent3", theme.teal), ("accent4", theme.violet),
    ("accent5", theme.pink), ("accent6", theme.red), ("hlink", theme.blue), ("folHlink", theme.violet),
  ] %}
  <a:{{ slot }}><a:srgbClr val="{{ colour[1:] | upper }}"/></a:{{ slot }}>
  {% endfor %}
</a:clrScheme>
