<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gurps-encounter">
    <comment>GURPS encounter</comment>
    <sub-class-of type="application/json"/>
    <icon name="gurps-combat-tracker"/>
    <glob pattern="*.encounter"/>
  </mime-type>
</mime-info>
