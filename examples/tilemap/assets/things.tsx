<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="things" tilewidth="16" tileheight="16" tilecount="16" columns="8">
 <image source="things.png" width="128" height="32"/>
 <tile id="0" type="Berry">
  <properties>
   <property name="sensor" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="2" y="2" width="12" height="13"/>
  </objectgroup>
  <animation>
   <frame tileid="0" duration="130"/>
   <frame tileid="1" duration="130"/>
   <frame tileid="2" duration="130"/>
   <frame tileid="2" duration="130"/>
   <frame tileid="1" duration="130"/>
   <frame tileid="0" duration="130"/>
  </animation>
 </tile>
 <tile id="6">
  <animation>
   <frame tileid="6" duration="130"/>
   <frame tileid="7" duration="130"/>
  </animation>
 </tile>
</tileset>
