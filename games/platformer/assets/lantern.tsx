<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="lantern" tilewidth="16" tileheight="24" tilecount="2" columns="2">
 <image source="lantern.png" width="32" height="24"/>
 <tile id="0" type="Lantern">
 </tile>
</tileset>
