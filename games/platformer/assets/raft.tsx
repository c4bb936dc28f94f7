<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="raft" tilewidth="48" tileheight="10" tilecount="1" columns="1">
 <image source="raft.png" width="48" height="10"/>
 <tile id="0" type="Raft">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="1" width="48" height="8"/>
  </objectgroup>
 </tile>
</tileset>
