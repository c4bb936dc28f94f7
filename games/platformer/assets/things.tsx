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
 <tile id="3" type="Thorns">
  <properties>
   <property name="sensor" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="3" y="11" width="10" height="5"/>
  </objectgroup>
 </tile>
 <tile id="4" type="Walker">
  <properties>
   <property name="speed" type="float" value="16.0"/>
  </properties>
  <animation>
   <frame tileid="4" duration="260"/>
   <frame tileid="5" duration="260"/>
  </animation>
 </tile>
 <tile id="6" type="Walker">
  <properties>
   <property name="speed" type="float" value="28.0"/>
   <property name="is_spiky" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="6" duration="130"/>
   <frame tileid="7" duration="130"/>
  </animation>
 </tile>
 <tile id="8" type="Bee">
  <properties>
   <property name="sensor" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="3" y="7" width="11" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="8" duration="60"/>
   <frame tileid="9" duration="60"/>
  </animation>
 </tile>
 <tile id="10" type="Mushroom">
  <properties>
   <property name="sensor" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="2" y="6" width="12" height="10"/>
  </objectgroup>
  <animation>
   <frame tileid="10" duration="400"/>
   <frame tileid="11" duration="400"/>
  </animation>
 </tile>
</tileset>
