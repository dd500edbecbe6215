{# The master takes its background from lt1 and its text from dk1, whichever of them is darker. #}
<a:clrScheme xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" name="lecturereel">
  {% for slot, colour in [
    ("dk1", theme.ink), ("lt1", theme.background), ("dk2", theme.muted), ("lt2", theme.panel),
    ("accent1", theme.p), ("accent2", theme.q), ("accent3", theme.m), ("accent4", theme.e),
    ("accent5", theme.kl), ("accent6", theme.stale), ("hlink", theme.p), ("folHlink", theme.e),
  ] %}
  <a:{{ slot }}><a:srgbClr val="{{ colour[1:] | upper }}"/></a:{{ slot }}>
  {% endfor %}
</a:clrScheme>
