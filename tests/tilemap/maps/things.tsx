<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="things" tilewidth="18" tileheight="20" tilecount="2" columns="0">
 <tile id="0"><image source="tall.png" width="12" height="20"/></tile>
 <tile id="3"><image source="wide.png" width="18" height="6"/></tile>
</tileset>
