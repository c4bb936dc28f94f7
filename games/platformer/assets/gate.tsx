<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="gate" tilewidth="48" tileheight="52" tilecount="1" columns="1">
 <image source="gate.png" width="48" height="52"/>
 <tile id="0" type="Gate">
  <properties>
   <property name="sensor" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="20" y="0" width="8" height="52"/>
  </objectgroup>
 </tile>
</tileset>
